-- Whether the latest decision of a moderator on this package, or on any listing of it, was a rejection. A listing's own
-- decision cannot tell us that, because its owner resets it by asking again.
ALTER TABLE packages ADD COLUMN rejected BIGINT NOT NULL DEFAULT 0 CHECK (rejected IN (0, 1));

UPDATE packages SET rejected = 1 WHERE 'listing.rejected_by_moderator' = (
    SELECT a.event FROM versions v
    JOIN listings l ON l.version_id = v.version_id
    JOIN audit a ON a.subject = l.listing_id
    WHERE v.package_key = packages.package_key
      AND a.event IN ('listing.approved_by_moderator', 'listing.rejected_by_moderator')
    ORDER BY a.id DESC LIMIT 1
);

-- An address is given only at registration, so that of an agent that was ever released is a former owner's.
UPDATE agents SET owner_email = NULL WHERE id IN (SELECT subject FROM audit WHERE event = 'agent.released');
