-- Holdings stay as the user gave them, so that one which matches no company yet does once that is stored.
create table watchlists (
    name text primary key,
    holdings jsonb not null
);

-- The days whose index was read.
create table edgar_index_days (
    day date primary key
);

-- It may have filed an annual report since its list was read.
alter table edgar_companies add is_stale boolean not null default false;
