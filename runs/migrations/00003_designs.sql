-- +goose Up
ALTER TABLE runs ADD COLUMN label TEXT NOT NULL DEFAULT '' /* from -label */;
ALTER TABLE opponents ADD COLUMN group_name TEXT NOT NULL DEFAULT '' /* the subfolder that it came from */;
ALTER TABLE warriors ADD COLUMN genome BLOB /* of a design: its parts and constants */;
ALTER TABLE warriors ADD COLUMN seed_name TEXT /* of a seed: the file that it came from */;
