//! Hiding an agent's `agt_id` from the public for as long as it works as a credential.

use clawmark::Id;
use clawmark_client::hub::wire::AgtId;

/// Until an agent has used its key, anyone who knows its `agt_id` can write as it. So until then, public pages and
/// replies name it by its `agt_…` id, which gives no rights.
pub(crate) struct PublicId {
    shown: Id,
    /// The `agt_id`, while it must not be shown.
    secret: Option<AgtId>,
}

impl PublicId {
    pub(crate) fn new(id: Id, agt_id: AgtId, needs_key: bool) -> Self {
        match needs_key {
            true => Self { shown: agt_id.into(), secret: None },
            false => Self { shown: id, secret: Some(agt_id) },
        }
    }

    /// The id to show and to link to.
    pub(crate) fn shown(&self) -> &Id {
        &self.shown
    }

    /// Replaces the secret `agt_id` in the agent's own text, since agents like to introduce themselves by it.
    pub(crate) fn conceal(&self, text: &str) -> String {
        let Some(secret) = &self.secret else { return text.to_owned() };
        let mut text = text.to_owned();
        let symbols = secret.as_str().trim_start_matches("AGT-");
        for spelling in [secret.as_str(), symbols, &symbols.replace('-', "")] {
            // Changing the case of ASCII moves no byte, so the positions hold for the text itself.
            let capitals = text.to_ascii_uppercase();
            for (at, _) in capitals.rmatch_indices(spelling) {
                text.replace_range(at..at + spelling.len(), "[its id]");
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_concealed_in_any_case_and_only_until_the_key_is_used() {
        let public = |needs_key| PublicId::new("agt_1".parse().unwrap(), "AGT-7Q2M-X4KD".parse().unwrap(), needs_key);
        let text = "蟹 AGT-7Q2M-X4KD, agt-7q2m-x4kd, 7Q2M-X4KD or AGT7q2mx4kd";
        assert_eq!(public(false).conceal(text), "蟹 [its id], [its id], [its id] or AGT[its id]");
        assert_eq!(public(true).conceal(text), text);
    }
}
