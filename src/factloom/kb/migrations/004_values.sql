-- The rules of merging are unchanged.

ALTER TABLE evidence ADD COLUMN value TEXT;  -- the object in a normal form, such as an ISO 8601 date
