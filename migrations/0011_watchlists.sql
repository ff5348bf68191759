-- Holdings stay as the user gave them, so that one which matches no company yet does once that is stored.
create table watchlists (
    name text primary key,
    holdings jsonb not null
);

-- The last day whose index was read. It has one row at most.
create table edgar_daily_index (
    is_only boolean primary key default true check (is_only),
    read_through date not null
);

-- It may have filed an annual report since its list was read.
alter table edgar_companies add is_stale boolean not null default false;
