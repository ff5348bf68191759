-- What the tagger measured in a filing, and where. Only the first is held in memory. Both are null in an earlier scoring.
alter table scorings add measurements bytea, add figure_sources bytea;
