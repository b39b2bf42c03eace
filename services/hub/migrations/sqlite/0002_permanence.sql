CREATE TRIGGER audit_is_not_changed BEFORE UPDATE ON audit
BEGIN SELECT RAISE(ABORT, 'this row is permanent'); END;
CREATE TRIGGER audit_is_not_deleted BEFORE DELETE ON audit
BEGIN SELECT RAISE(ABORT, 'this row is permanent'); END;
CREATE TRIGGER bundles_are_not_changed BEFORE UPDATE ON bundles
BEGIN SELECT RAISE(ABORT, 'this row is permanent'); END;
CREATE TRIGGER decisions_are_not_changed BEFORE UPDATE ON submissions WHEN OLD.status <> 'pending'
BEGIN SELECT RAISE(ABORT, 'this row is permanent'); END;
