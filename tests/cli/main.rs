//! The binary as users run it, on throwaway folders. One module for each behaviour.
//!
//! They need a POSIX shell. `scripts/windows` tries the binary for Windows.
#![cfg(unix)]

mod audit;
mod build;
mod caches;
mod census;
mod commands;
mod docs;
mod editing;
mod explain;
mod export;
mod faults;
mod files;
mod formats;
mod functions;
mod infer;
mod judges;
mod languages;
mod layouts;
mod misbehaviour;
mod outdated;
mod outside;
mod packages;
mod passes;
mod plans;
mod problem_files;
mod release;
mod rules;
mod sandbox;
mod snapshot;
mod strength;
mod stress;
mod support;
mod trust;
mod verdicts;
mod warm;
