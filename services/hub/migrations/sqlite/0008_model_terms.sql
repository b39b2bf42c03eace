-- A package still never changes, but a VRM that was stored without its terms can be given them, once.
DROP TRIGGER packages_are_not_changed;
CREATE TRIGGER packages_are_not_changed BEFORE UPDATE OF package_key, owner_id, package_name, artifact_hash ON packages
BEGIN SELECT RAISE(ABORT, 'this row is permanent'); END;
CREATE TRIGGER packages_only_gain_terms BEFORE UPDATE OF package ON packages
WHEN OLD.package NOT LIKE '%"format":"vrm%' OR OLD.package LIKE '%"terms":{%'
BEGIN SELECT RAISE(ABORT, 'this row is permanent'); END;
