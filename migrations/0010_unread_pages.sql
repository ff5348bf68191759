-- So much of the PDF could not be read that what its text lacks says nothing.
alter table filings add is_partly_unread boolean not null default false;
