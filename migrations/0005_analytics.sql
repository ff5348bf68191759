-- The user's own figures, in dollars. A company need not have a filing yet.
create table market_values (
    cik bigint not null,
    date date not null,
    value double precision not null check (value > 0),
    primary key (cik, date)
);

-- The text as the search parser should see it, character for character: "net-zero" and "air/water" are two words each,
-- nothing is a tag, and the marks of a highlight do not occur. The cut keeps a tsvector within its megabyte.
create function searchable(text) returns text immutable language sql
as $$ select translate(left($1, 100000), E'-/<>&‐‑–—\x01\x02', '           ') $$;

-- Likewise for a query, in which a hyphen before a word excludes it.
create function search_query(text) returns tsquery immutable language sql
as $$ select websearch_to_tsquery('english', regexp_replace(translate($1, '“”/&‐‑–—', '""      '), '(?<=\w)-', ' ', 'g')) $$;

-- Stored, as a phrase is checked against it for every row that the index offers.
alter table disclosures add words tsvector not null generated always as (to_tsvector('english', searchable(text))) stored;
create index disclosure_words on disclosures using gin (words);
