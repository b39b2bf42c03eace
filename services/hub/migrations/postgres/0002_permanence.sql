CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql
AS $$ BEGIN RAISE EXCEPTION 'this row is permanent'; END $$;

CREATE TRIGGER audit_is_not_changed BEFORE UPDATE OR DELETE OR TRUNCATE ON audit
EXECUTE FUNCTION refuse_change();
CREATE TRIGGER bundles_are_not_changed BEFORE UPDATE ON bundles
EXECUTE FUNCTION refuse_change();
CREATE TRIGGER decisions_are_not_changed BEFORE UPDATE ON submissions
FOR EACH ROW WHEN (OLD.status <> 'pending') EXECUTE FUNCTION refuse_change();
