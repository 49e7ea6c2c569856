//! A saved attempt at a level.

use serde::{Deserialize, Serialize};

use super::{Order, Simulation};
use crate::level::{Draft, Format};

/// The orders of one attempt, with what is needed to tell whether they still do the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    /// The version of this format.
    pub version: u32,
    /// The [`Draft::fingerprint`] of the level.
    pub level: String,
    /// The tick that the attempt ended on.
    pub ticks: u32,
    /// The digest that it ended on.
    pub digest: String,
    /// What the player did.
    pub orders: Vec<Order>,
}

impl Format for Replay {
    const NAME: &str = "Replay";
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        Some(self.version)
    }
}

/// How a replay differs from what it recorded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Mismatch {
    #[error("the level has changed since this replay was recorded")]
    Level,
    #[error("the replay ended with digest {found}, but it recorded {recorded}")]
    Digest { recorded: String, found: String },
}

impl Replay {
    /// Records the attempt that has brought `sim` to where it is.
    pub fn record(draft: &Draft, orders: &[Order], sim: &Simulation) -> Self {
        Self {
            version: Self::VERSION,
            level: draft.fingerprint(),
            ticks: sim.census().tick,
            digest: sim.digest(),
            orders: orders.to_vec(),
        }
    }

    /// Whether `sim`, which was given its orders, has played it through.
    /// A player may have let the clock run on with everyone idle, so a replay runs to its own end.
    pub fn is_played_out(&self, sim: &Simulation) -> bool {
        sim.census().tick >= self.ticks || sim.has_ended()
    }

    /// Checks that `draft` is the level that was played.
    pub fn check_level(&self, draft: &Draft) -> Result<(), Mismatch> {
        if self.level == draft.fingerprint() {
            Ok(())
        } else {
            Err(Mismatch::Level)
        }
    }

    /// Checks that `sim`, which has played the replay through, is as the attempt was.
    pub fn check_end(&self, sim: &mut Simulation) -> Result<(), Mismatch> {
        sim.give_due_orders();
        let found = sim.digest();
        if found == self.digest {
            Ok(())
        } else {
            Err(Mismatch::Digest {
                recorded: self.digest.clone(),
                found,
            })
        }
    }
}
