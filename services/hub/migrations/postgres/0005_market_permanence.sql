CREATE TRIGGER evidence_is_not_changed BEFORE UPDATE ON evidence
EXECUTE FUNCTION refuse_change();
CREATE TRIGGER evidence_is_not_deleted BEFORE DELETE ON evidence
EXECUTE FUNCTION refuse_change();
CREATE TRIGGER packages_are_not_changed BEFORE UPDATE OF package_key, owner_id, package_name, artifact_hash, package ON packages
EXECUTE FUNCTION refuse_change();
CREATE TRIGGER packages_stay_revoked BEFORE UPDATE OF lifecycle ON packages
FOR EACH ROW WHEN (OLD.lifecycle = 'revoked') EXECUTE FUNCTION refuse_change();
CREATE TRIGGER versions_are_not_changed BEFORE UPDATE OF version_id, owner_id, agent_id, package_key, outcome_ref, document ON versions
EXECUTE FUNCTION refuse_change();
CREATE TRIGGER versions_stay_revoked BEFORE UPDATE OF status ON versions
FOR EACH ROW WHEN (OLD.status = 'revoked') EXECUTE FUNCTION refuse_change();
