-- A history as format 1 has it. Every later CMutate must open it, so this file never changes.
PRAGMA application_id = 1129149812;
PRAGMA user_version = 1;

CREATE TABLE about(name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE snapshots(digest TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE verdicts(
  mutant TEXT PRIMARY KEY, file TEXT NOT NULL, verdict TEXT NOT NULL, reason TEXT NOT NULL, killer TEXT NOT NULL,
  lane TEXT NOT NULL, tests_completed INTEGER NOT NULL, seconds REAL NOT NULL, snapshot TEXT NOT NULL,
  evidence BLOB NOT NULL);
CREATE INDEX verdicts_by_file ON verdicts(file);
CREATE INDEX verdicts_by_snapshot ON verdicts(snapshot);

CREATE TABLE runs(
  id INTEGER PRIMARY KEY AUTOINCREMENT, finished INTEGER NOT NULL, revision TEXT NOT NULL, scope TEXT NOT NULL,
  seconds REAL NOT NULL, counts TEXT NOT NULL);
CREATE TABLE run_mutants(
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, mutant TEXT NOT NULL, file TEXT NOT NULL,
  line INTEGER NOT NULL, function TEXT NOT NULL, operator TEXT NOT NULL, replacement TEXT NOT NULL,
  verdict TEXT NOT NULL, PRIMARY KEY(run, mutant)) WITHOUT ROWID;

INSERT INTO about VALUES('written by', '0.1.0');
INSERT INTO runs VALUES(1, 1700000000, '0123abc', '', 2.5, '{"killed":1,"survived":1}');
INSERT INTO run_mutants VALUES
  (1, 'a1', 'src/a.c', 3, 'f', 'equality', '!=', 'killed'),
  (1, 'b2', 'src/a.c', 4, 'f', 'arithmetic', '-', 'survived');
