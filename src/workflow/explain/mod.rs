//! Explaining a failure that `stress` has found: when the program fails, where, and how to mend it. Start at `phases`.
//!
//! | file | its one job |
//! |---|---|
//! | `pool` | small inputs that the program fails and passes, with what it ran on each |
//! | `conditions`, `symptom`, `idle` | what the failing ones share, what goes wrong on them, and which cells do not matter |
//! | `trace`, `hot_loop` | the line of a crash, an overflow or a time-out |
//! | `bench`, `trial`, `repair`, `refute` | running edits, scoring each, searching them, and testing the best in earnest |
//! | `evidence`, `ranking` | what all that has shown of each line, and the few lines to name |
//! | `clock`, `patch`, `report` | the time of each step, the diff, and the result |

mod bench;
mod clock;
mod conditions;
mod evidence;
mod hot_loop;
mod idle;
mod patch;
mod phases;
mod pool;
mod ranking;
mod refute;
mod repair;
mod report;
mod symptom;
mod trace;
mod trial;

pub use patch::PatchFile;
pub use phases::explain;
pub use report::{Explanation, Fix, Survived, Suspect};
