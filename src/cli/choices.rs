//! The values of the flags that choose between a problem's own settings. Their comments are what `--help` shows.

use clap::ValueEnum;

use crate::core::model::problem::CheckerStyle;

#[derive(Clone, Copy, ValueEnum)]
pub enum CheckerStyleArg {
    /// `checker INPUT OUTPUT ANSWER`; exit 0 accepts, 1 or 2 rejects
    Testlib,
    /// `checker INPUT ANSWER FEEDBACK_DIR < OUTPUT`; exit 42 accepts, 43 rejects
    Kattis,
}

impl From<CheckerStyleArg> for CheckerStyle {
    fn from(choice: CheckerStyleArg) -> Self {
        match choice {
            CheckerStyleArg::Testlib => Self::Testlib,
            CheckerStyleArg::Kattis => Self::Kattis,
        }
    }
}
