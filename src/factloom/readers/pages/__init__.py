"""Pages: HTML, Markdown and plain text, as FAQs or as prose."""
