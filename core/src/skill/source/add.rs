//! Adding skills and updating them, which both bring a new version to the user and then into the lock file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::checkout::{Checkout, Download, Downloader};
use super::consent::{Consent, Review};
use super::location::without_credentials;
use super::placed::{Placed, is_replaceable};
use super::placing::Placement;
use super::target::{Slot, is_skill_name};
use super::{Installer, Outcome, Source, SourcedSkill, Target, Version, import};
use crate::bundle::layout::folder_name;
use crate::skill::discovery::Artifact;
use crate::skill::folder::Ledger;
use crate::skill::{Origin, Preview, SkillDetails, SkillReport, SourceKind, Status, Terms, Verifier};
use crate::{Digest, Error};

/// A version that has been fetched for one slot.
struct Offer {
    slot: Slot,
    checkout: Rc<Checkout>,
    path: String,
    download: Rc<Download>,
}

/// An offer that is taken.
struct Choice<'o> {
    offer: &'o Offer,
    download: &'o Path,
    /// Its place among the results.
    index: usize,
    is_approved: bool,
}

impl Installer<'_> {
    /// Adds the `wanted` skills of a source, or else all of them, for each target. `name` renames a single skill.
    pub fn add(
        &self,
        source: &Source,
        wanted: &[String],
        name: Option<&str>,
        targets: &[Target],
        consent: Consent<'_>,
    ) -> Result<Vec<SourcedSkill>, Error> {
        let (targets, mut downloader) = (self.locate_all(targets)?, Downloader::new(self.fetcher, self.verifier));
        let checkout = downloader.open(source, None)?;
        let mut picked = checkout.pick(&source.within, wanted)?;
        match (name, &mut picked[..]) {
            (Some(name), [(own, _)]) => name.clone_into(own),
            (Some(_), _) => return Err(Error::invalid("a name is for one skill", "Pick one with --skill.")),
            (None, _) => {}
        }
        let mut offers = Vec::new();
        for (name, path) in picked {
            offers.extend(self.offers(&mut downloader, &checkout, (&name, path), &targets)?);
        }
        self.take(&offers, consent)
    }

    /// Adds the `wanted` skills of a `skills-lock.json`, or else all of them, as their sources have them now.
    pub fn import(
        &self,
        file: &Path,
        wanted: &[String],
        targets: &[Target],
        consent: Consent<'_>,
    ) -> Result<Vec<SourcedSkill>, Error> {
        let (targets, mut downloader) = (self.locate_all(targets)?, Downloader::new(self.fetcher, self.verifier));
        let mut imported = import::read(file)?;
        require_known(wanted, |name| imported.iter().any(|skill| skill.name == name))
            .map_err(|error| error.in_file(file))?;
        imported.retain(|skill| wanted.is_empty() || wanted.contains(&skill.name));

        let (mut offers, mut unsupported) = (Vec::new(), Vec::new());
        for import::Imported { name: declared, source, path } in imported {
            let name = if is_skill_name(&declared) { declared.clone() } else { folder_name(&declared) };
            let Some(source) = source else {
                let slot = self.slot(&targets[0].0, &name, &targets[0].1)?;
                unsupported.push(SourcedSkill::new(&slot, Outcome::Unsupported, None));
                continue;
            };
            let checkout = downloader.open(&source, None)?;
            let path = match path.filter(|path| checkout.has_skill(path)) {
                Some(path) => path,
                None => checkout.pick(&source.within, &[declared])?[0].1.to_owned(),
            };
            offers.extend(self.offers(&mut downloader, &checkout, (&name, &path), &targets)?);
        }
        Ok([self.take(&offers, consent)?, unsupported].concat())
    }

    /// Brings the newest version of the `wanted` skills, or else of all. With `targets`, only theirs are meant.
    pub fn update(
        &self,
        wanted: &[String],
        targets: &[Target],
        consent: Consent<'_>,
    ) -> Result<Vec<SourcedSkill>, Error> {
        let mut downloader = Downloader::new(self.fetcher, self.verifier);
        let (mut offers, mut gone) = (Vec::new(), Vec::new());
        for (slot, origin) in self.named_slots(&Placed::load(self.approvals)?, wanted, targets)? {
            let checkout = downloader.open(&Source::of_origin(origin, &self.verifier.lock.anchors)?, None)?;
            if !checkout.has_skill(&origin.path) {
                gone.push(SourcedSkill::new(&slot, Outcome::Gone, Some(origin)));
                continue;
            }
            let download = downloader.take(&checkout, &origin.path)?.into();
            offers.push(Offer { slot, checkout, path: origin.path.clone(), download });
        }
        Ok([self.take(&offers, consent)?, gone].concat())
    }

    /// The entries with these names and targets. An empty list stands for all.
    pub(super) fn named_slots(
        &self,
        placed: &Placed,
        names: &[String],
        targets: &[Target],
    ) -> Result<Vec<(Slot, &Origin)>, Error> {
        let keys = targets.iter().map(|target| Ok(self.locate(target)?.0)).collect::<Result<Vec<_>, Error>>()?;
        let is_among = |list: &[String], item: &str| list.is_empty() || list.iter().any(|each| each == item);
        let slots = self.slots(placed, |key, name| is_among(&keys, key) && is_among(names, name))?;
        require_known(names, |name| slots.iter().any(|(slot, _)| slot.name == name))
            .map_err(|error| error.in_file(self.approvals.lock_file()))?;
        Ok(slots)
    }

    fn locate_all(&self, targets: &[Target]) -> Result<Vec<(String, PathBuf)>, Error> {
        if targets.is_empty() {
            return Err(Error::invalid("there is no place to install into", "Name a framework, an agent or a folder."));
        }
        let located = targets.iter().map(|target| self.locate(target)).collect::<Result<BTreeMap<_, _>, _>>()?;
        Ok(located.into_iter().collect())
    }

    fn offers(
        &self,
        downloader: &mut Downloader<'_>,
        checkout: &Rc<Checkout>,
        (name, path): (&str, &str),
        targets: &[(String, PathBuf)],
    ) -> Result<Vec<Offer>, Error> {
        let download = Rc::new(downloader.take(checkout, path)?);
        let offer = |(key, parent): &(String, PathBuf)| {
            let (checkout, download) = (Rc::clone(checkout), Rc::clone(&download));
            Ok(Offer { slot: self.slot(key, name, parent)?, checkout, path: path.to_owned(), download })
        };
        targets.iter().map(offer).collect()
    }

    fn take(&self, offers: &[Offer], consent: Consent<'_>) -> Result<Vec<SourcedSkill>, Error> {
        let mut placed = Placed::load(self.approvals)?;
        let installed = self.judge_installed(offers.iter().map(|offer| offer.slot.folder.clone()))?;

        // 1. Judge each offer, and get the user's consent. The lock file is not held meanwhile, since that can take long.
        let (mut skills, mut choices, mut review) =
            (Vec::new(), Vec::<Choice<'_>>::new(), Review::new(consent, offers.len()));
        for (index, offer) in offers.iter().enumerate() {
            let found = installed.get(&offer.slot.folder);
            let mut skill = self.assess(offer, found, &placed, consent.replace)?;
            if choices.iter().any(|choice| choice.offer.slot.folder == offer.slot.folder) {
                skill.outcome = Outcome::Occupied;
            }
            if let (Outcome::Ready | Outcome::Current, Ok(download)) = (skill.outcome, &offer.download.folder) {
                let preview = |new: &SkillDetails| match found
                    .filter(|found| !Version::of(new).is_some_and(|new| new.is(found)))
                {
                    Some(found) => Preview::of_update((download, new), (&offer.slot.folder, found.details())),
                    None => self.verifier.preview(download, new, None),
                };
                let is_news =
                    self.locked(&offer.slot).map(Origin::version) != skill.origin.as_ref().map(Origin::version);
                let is_approved = review.decide(&mut skill, index, is_news, preview)?;
                choices.extend(is_approved.map(|is_approved| Choice { offer, download, index, is_approved }));
            }
            skills.push(skill);
        }
        if consent.dry_run || choices.is_empty() {
            return Ok(skills);
        }

        // 2. Write the lock file. A skill that was edited during the review is still left alone.
        let arriving: Vec<_> = choices.iter().filter(|choice| skills[choice.index].outcome == Outcome::Ready).collect();
        for Choice { offer, index, .. } in &arriving {
            let version = skills[*index].origin.as_ref().expect("it has a digest").version();
            placed.announce(&offer.slot, version, installed.get(&offer.slot.folder));
        }
        placed.save()?;
        let mut ledger = self.approvals.open(false)?;
        if !consent.replace {
            self.require_unchanged(arriving.iter().map(|choice| &choice.offer.slot), &installed)?;
        }
        choices.iter().try_for_each(|choice| self.pin(&mut ledger, choice, &mut skills[choice.index]))?;
        ledger.save()?;

        // 3. Put the files in place.
        let downloads: BTreeMap<_, _> = arriving.iter().map(|choice| (choice.index, choice.download)).collect();
        let ready = skills.iter_mut().enumerate().filter(|(_, skill)| skill.outcome == Outcome::Ready);
        let placements = ready.filter_map(|(index, skill)| Some(Placement { download: downloads.get(&index)?, skill }));
        let outcome = Verifier { lock: &ledger.lock, ..self.verifier }.place_all(placements.collect());
        if outcome.is_err() && !skills.iter().any(|skill| skill.outcome.is_newly_placed()) {
            return ledger.undo().and(outcome).map(|()| skills);
        }
        for Choice { offer, index, .. } in &choices {
            if let SourcedSkill { origin: Some(origin), outcome, .. } = &skills[*index] {
                placed.note(&offer.slot, origin.version(), *outcome);
            }
        }
        drop(ledger);
        outcome.and(placed.save()).map(|()| skills)
    }

    /// The verdict on an offer. Its outcome is `Ready` or `Current` unless something stands in the way of any consent.
    fn assess(
        &self,
        offer: &Offer,
        found: Option<&SkillReport>,
        placed: &Placed,
        replace: bool,
    ) -> Result<SourcedSkill, Error> {
        let Offer { slot, download, .. } = offer;
        let report = match &download.folder {
            Ok(download) => self.verifier.judge_download(download, &slot.folder)?,
            Err(findings) => self.verifier.unread(findings.clone()),
        };
        let (new, locked) = (report.details(), self.locked(slot));
        let origin = Version::of(new).map(|version| self.origin_of(offer, new, version));
        let mut skill = SourcedSkill::new(slot, Outcome::Rejected, origin.as_ref());
        if let Some(origin) = origin.filter(|_| new.may_be_approved()) {
            let is_from_elsewhere =
                locked.is_some_and(|locked| (&locked.source, &locked.path) != (&origin.source, &origin.path));
            let obstacle = placed.obstacle(&slot.folder, found, locked.map(Origin::version));
            skill.outcome = match obstacle {
                // Even with the same files, since its updates would come from there too.
                _ if is_from_elsewhere && !replace => Outcome::Occupied,
                _ if found.is_some_and(|found| origin.version().is(found)) => Outcome::Current,
                Some(obstacle) if !replace || !is_replaceable(&slot.folder, found) => obstacle,
                _ => Outcome::Ready,
            };
            skill.earlier_signer = self.signer_left_by(&origin, slot);
        }
        // The installed copy's approval may cover its packages too, and then does not fit the download.
        let report =
            found.filter(|found| skill.outcome == Outcome::Current && found.is_accepted()).cloned().unwrap_or(report);
        Ok(SourcedSkill { left_out: download.left_out.clone(), report: Some(report), ..skill })
    }

    /// The signer of the version before, if the new one cannot be shown to have the same.
    fn signer_left_by(&self, new: &Origin, slot: &Slot) -> Option<Digest> {
        let (lock, address) = (self.verifier.lock, self.verifier.lock.anchors.address_of_destination(&slot.folder));
        let (signer, was_verified) = match self.locked(slot) {
            Some(locked) if locked.signature == new.signature => return None,
            Some(locked) => (locked.signer?, locked.verified),
            None => match lock.signer_at(&address) {
                Some(signer) => (signer, true),
                None => (lock.own_approval(&address)?.signer?, false),
            },
        };
        // Anyone can name a signer, so a name alone does not stand in for a signature that was verified.
        (new.signer != Some(signer) || was_verified && !new.verified).then_some(signer)
    }

    fn origin_of(&self, offer: &Offer, skill: &SkillDetails, Version { digest, signature }: Version) -> Origin {
        let Checkout { source, .. } = &*offer.checkout;
        let as_place = || self.verifier.lock.anchors.address_of_destination(source.location.as_ref()).key().to_owned();
        // Only a source inside the project is written relative to it, since another user's home may not have it.
        let place =
            source.is_local().then(as_place).filter(|place| place.starts_with("./") && !self.approvals.is_personal());
        let public = |artifact: &Artifact| Artifact { url: without_credentials(&artifact.url), ..artifact.clone() };
        Origin {
            kind: source.kind.unwrap_or(SourceKind::Git),
            source: place.unwrap_or_else(|| source.public()),
            git_ref: source.git_ref.clone(),
            commit: offer.checkout.commit().map(str::to_owned),
            artifact: offer.checkout.artifact(&offer.path).map(public),
            path: offer.path.clone(),
            digest,
            signature,
            signer: skill.signer.as_ref().map(|signer| signer.fingerprint),
            verified: skill.status == Status::Verified,
        }
    }

    pub(super) fn locked(&self, slot: &Slot) -> Option<&Origin> {
        self.verifier.lock.sources.get(&slot.key)?.get(&slot.name)
    }

    /// Records a choice's origin, and its approval or its signer.
    fn pin(&self, ledger: &mut Ledger<'_>, choice: &Choice<'_>, skill: &mut SourcedSkill) -> Result<(), Error> {
        let (Slot { key, name, folder }, origin) = (&choice.offer.slot, skill.origin.clone().expect("it has a digest"));
        let address = ledger.lock.anchors.address_of_destination(folder);
        let is_pinned = skill.outcome == Outcome::Current
            && skill.report.as_ref().is_some_and(|report| report.details().approval_counts())
            && ledger.lock.own_approval(&address).is_some();
        if !is_pinned {
            let terms = choice.is_approved.then(|| Terms { digest: Some(origin.digest), ..Terms::default() });
            let verifier = Verifier { lock: &ledger.lock, terms, ..self.verifier };
            let report = skill.report.insert(verifier.judge_download(choice.download, folder)?);
            if !report.is_accepted() {
                skill.outcome = Outcome::Rejected;
                return Ok(());
            }
            report.details_mut().data_paths =
                verifier.data_paths_kept_by(report.details(), &address).into_iter().collect();
            match report.details() {
                details if details.approved => {
                    _ = ledger.record(&address, choice.download, details, self.verifier.now)?;
                }
                details => ledger.note_signer(&address, details),
            }
        }
        ledger.lock.sources.entry(key.clone()).or_default().insert(name.clone(), origin);
        Ok(())
    }
}

fn require_known(names: &[String], is_known: impl Fn(&str) -> bool) -> Result<(), Error> {
    let Some(name) = names.iter().find(|name| !is_known(name)) else { return Ok(()) };
    let message = format!("it has no skill called \"{}\" from a source", crate::text::excerpt(name));
    Err(Error::invalid(message, "Check the name, and whether you mean a project's lock file: that takes --lock."))
}
