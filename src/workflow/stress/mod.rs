//! Finding, shrinking, confirming, explaining and recording an input that a solution fails. Start at `phases`.

mod beyond;
mod diagnose;
mod doubt;
mod explosion;
mod generated;
mod guided;
mod note;
mod other_builds;
mod phases;
mod report;
mod schedule;
mod settings;
mod thin;

pub use doubt::Doubtful;
pub use explosion::Explosion;
pub use generated::run as run_generator;
pub use note::Note;
pub use other_builds::try_other_builds;
pub use phases::stress;
pub use report::{Counterexample, Degree, Report};
pub use schedule::Schedule;
pub use settings::Settings;
pub use thin::Thin;
