CREATE TRIGGER evidence_is_not_changed BEFORE UPDATE ON evidence
BEGIN SELECT RAISE(ABORT, 'this row is permanent'); END;
CREATE TRIGGER evidence_is_not_deleted BEFORE DELETE ON evidence
BEGIN SELECT RAISE(ABORT, 'this row is permanent'); END;
CREATE TRIGGER packages_are_not_changed BEFORE UPDATE OF package_key, owner_id, package_name, artifact_hash, package ON packages
BEGIN SELECT RAISE(ABORT, 'this row is permanent'); END;
CREATE TRIGGER packages_stay_revoked BEFORE UPDATE OF lifecycle ON packages WHEN OLD.lifecycle = 'revoked'
BEGIN SELECT RAISE(ABORT, 'this row is permanent'); END;
CREATE TRIGGER versions_are_not_changed BEFORE UPDATE OF version_id, owner_id, agent_id, package_key, outcome_ref, document ON versions
BEGIN SELECT RAISE(ABORT, 'this row is permanent'); END;
CREATE TRIGGER versions_stay_revoked BEFORE UPDATE OF status ON versions WHEN OLD.status = 'revoked'
BEGIN SELECT RAISE(ABORT, 'this row is permanent'); END;
