//! Checks merges of players, and follows them from a bound player to the one who has their seats.

use std::collections::{BTreeSet, HashMap};
use std::iter::successors;

use matchbook_domain::PublicKey;
use sqlx::PgConnection;
use uuid::Uuid;

use super::{Report, Stop, require};
use crate::store::{self, keys, merges};

struct Step {
    kept: Uuid,
    is_signed: bool,
}

/// Every recorded merge, by its duplicate.
pub(super) struct Merges(HashMap<Uuid, Step>);

impl Merges {
    /// Checks each merge's signature, and the players' rows against the merges. With no `trusted`
    /// key, those that the database lists are trusted.
    pub async fn check(
        db: &mut PgConnection,
        trusted: &[PublicKey],
        report: &mut Report,
    ) -> store::Result<Self> {
        let listed = keys::newest(&mut *db, None, i64::MAX).await?;
        let listed: Vec<_> = listed.into_iter().map(|(key, _)| key).collect();
        let trusted = if trusted.is_empty() { listed.as_slice() } else { trusted };
        let mut all = Self(HashMap::new());
        for merge in merges::all(db).await? {
            let signer = merge.signer().filter(|key| trusted.contains(key));
            match signer {
                Some(key) if report.merge_keys.contains(&key) => {}
                Some(key) => report.merge_keys.push(key),
                None if merge.signature.is_none() => report.unbound.merges += 1,
                None => report.damage.push(format!(
                    "player {}: their merge is not signed by a key of the service",
                    merge.duplicate
                )),
            }
            all.0.insert(merge.duplicate, Step { kept: merge.kept, is_signed: signer.is_some() });
        }
        let rows = merges::redirections(db).await?;
        for &id in rows.keys().chain(all.0.keys()).collect::<BTreeSet<_>>() {
            if rows.get(&id).copied().unwrap_or(id) != all.follow(id) {
                let cause =
                    "their row and the record of merges differ on whom they are merged into";
                report.damage.push(format!("player {id}: {cause}"));
            }
        }
        Ok(all)
    }

    /// The count is limited, because forged merges could form a circle.
    fn steps(&self, player: Uuid) -> impl Iterator<Item = &Step> {
        successors(self.0.get(&player), |step| self.0.get(&step.kept)).take(self.0.len())
    }

    /// Who the player is after all recorded merges.
    pub fn follow(&self, player: Uuid) -> Uuid {
        self.steps(player).last().map_or(player, |step| step.kept)
    }

    /// As [`Self::follow`], for a player whom a binding names. Any merge of theirs is later than
    /// that binding, and so must be signed.
    pub fn follow_signed(&self, player: Uuid) -> Result<Uuid, Stop> {
        require(self.steps(player).all(|step| step.is_signed), || {
            format!("player {player} was merged without the service's signature")
        })?;
        Ok(self.follow(player))
    }
}
