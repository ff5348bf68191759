-- The pages that could not be read, and the company and year that the file seems to be of.
alter table filings add reading_notes jsonb not null default '{}';
