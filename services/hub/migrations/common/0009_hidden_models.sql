-- Whether an earlier request for this listing had no preview, and no moderator has approved a request since. The column
-- `preview` cannot tell us that, because its owner replaces it by asking again.
ALTER TABLE listings ADD COLUMN was_hidden BIGINT NOT NULL DEFAULT 0 CHECK (was_hidden IN (0, 1));

UPDATE listings SET was_hidden = 1 WHERE moderation <> 'approved' AND listing_id IN (
    SELECT l.listing_id FROM listings l JOIN evidence e ON e.owner_id = l.lister_id
    WHERE e.record LIKE '%"' || l.listing_id || '"%"preview":false%'
);
