"""The default method: one pass of a pretrained encoder, then a tagger per fact.

It keeps the ideas of NeurON (Bhutani, Suhara, Tan, Halevy and Jagadish, NAACL 2019): question and answer are read
together, and the output is held to the input's words and to a tuple's grammar. It departs from NeurON in having no
recurrent decoder. The network marks one anchor word per fact, then tags every word's role in that fact.
"""
