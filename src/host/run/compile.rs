//! From a source in one language to a [`Program`].

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::allowance::Allowance;
use super::build_files::{BuildFiles, STDIN_STAND_IN};
use super::compiled::Compiled;
use super::compiler::{Compiler, Family, STAND_IN_HEADER};
use super::deadline::Deadline;
use super::function::Entry;
use super::launcher::Start;
use super::stamp::stamp;
use super::steps::Steps;
use super::warm::{WarmStart, cases_for_each_server, server_sources};
use super::words::fill;
use super::worker::Workers;
use super::{Language, Limits, Options, Program, Source, deep, precompiled};
use crate::core::base::text::{sha256, some_of};
use crate::host::{store, sys};

/// Each placeholder of a language's commands, with what stands for it.
type Values<'a> = [(&'a str, String)];

/// One way to build one source.
struct Compilation<'a> {
    source: &'a Source,
    entry: Option<&'a Entry>,
    language: &'a Language,
    standard: Option<u8>,
    options: &'a Options,
    is_sanitized: bool,
}

/// How a program is to be built and started.
struct Plan {
    steps: Steps,
    /// The words that start it, with `{build}` still in them.
    run: Vec<String>,
    tools: Tools,
}

/// The programs that a language's commands start.
struct Tools {
    identity: String,
    /// What a sandbox must show of them.
    visible: Vec<PathBuf>,
}

impl Tools {
    /// `words`, with the full path of their program unless that is built.
    fn find(&mut self, mut words: Vec<String>, language: &Language, options: &Options) -> Result<Vec<String>> {
        if let Some(tool) = words.first_mut()
            && !tool.contains("{build}")
            && !tool.contains("{warm}")
        {
            let found = which::which(&*tool).ok().with_context(|| language.lacks(tool))?;
            self.identity += &format!("{:?}{}", store::real(&found)?, stamp(&found));
            self.visible.extend(options.sandbox.iter().flat_map(|sandbox| sandbox.installation(&found)));
            *tool = found.to_string_lossy().into_owned();
        }
        Ok(words)
    }
}

/// Builds `source`, unless the cache has it, to run under `limits` and the allowance of its `language`.
pub fn compile(
    source: &Source,
    entry: Option<&Entry>,
    language: &Language,
    standard: Option<u8>,
    limits: Limits,
    options: &Options,
) -> Result<Program> {
    let is_sanitized = options.sanitize && !language.sanitize.is_empty();
    let compilation = Compilation { source, entry, language, standard, options, is_sanitized };
    let allowance = Allowance::new(limits, language, is_sanitized, options);
    let tool = language.locate(None)?;
    let files = BuildFiles::of(source, entry, language, &tool)?;
    let deep_copy = if language.mentions(deep::TOOL) { Some(deep::copy_of(tool.as_ref())?) } else { None };
    let (deep_tool, deep_build) = deep_copy.unzip();
    let mut values = vec![
        (deep::TOOL, deep_tool.unwrap_or_default().to_string_lossy().into_owned()),
        ("{tool}", tool),
        ("{source}", files.started.clone()),
        ("{folder}", files.header_folder.clone()),
        ("{main_class}", files.main_class.clone()),
        ("{standard}", standard.map_or(String::new(), |year| year.to_string())),
    ];
    values.extend(allowance.sizes());

    let compiler = Compiler::of(language);
    let Plan { steps, run, mut tools } = compilation.plan(&compiler, &files, &values)?;
    let can_precompile = compiler.family == Family::Gcc && sys::GCC_TAKES_LARGE_HEADERS;
    // The user's own headers would need a precompiled one for each folder.
    let build = if can_precompile && files.headers.is_empty() {
        precompiled::build(&steps, &files.compiled, &options.deadline)?
    } else {
        steps.build()?
    };

    let built = [("{build}", build.folder.to_string_lossy().into_owned())];
    tools.visible.push(build.folder.clone());
    let cold = Workers::new(
        fill(&run, &built),
        Start::Cold,
        options.sandbox.clone(),
        tools.visible.clone(),
        options.progress.clone(),
    );
    values.extend(built);
    let warm = compilation.warm_start(&files, &values, tools);

    let mut redirects = source.redirects();
    let named_files = redirects.live(|file| compilation.is_live(&build.folder, file));
    let mut notes = redirects.notes(&steps.name, |file| named_files.iter().any(|named| named == file));
    if files.reads_stdin_stand_in {
        redirects.inputs.push(STDIN_STAND_IN.to_owned());
    }
    notes.extend(note_on_modules(&steps.name, &files.modules));
    notes.extend(allowance.note);
    notes.extend(compilation.notes_on_flags());

    let limits = Limits { sets_stack: language.sets_stack, ..allowance.limits };
    let mut program = Program::new(steps.name, cold, limits, redirects, notes, options);
    let identity = sha256(format!("{:?}", (&build.folder, run)));
    program.compiled = Some(compilation.record(identity, named_files));
    program.warm = warm;
    program.builds.push(build);
    program.builds.extend(deep_build);
    Ok(program)
}

impl Compilation<'_> {
    fn plan(&self, compiler: &Compiler, files: &BuildFiles, values: &Values) -> Result<Plan> {
        let Self { source, language, options, .. } = *self;
        let mut texts = files.texts.clone();
        let mut compile = language.compile.clone();
        if compiler.family == Family::Clang {
            let (header_name, header) = STAND_IN_HEADER;
            texts.insert(header_name.into(), header.to_owned());
            compile.extend_from_slice(&language.clang_flags);
        }
        let mut tools = Tools { identity: compiler.version.clone(), visible: Vec::new() };
        let mut commands = Vec::new();
        for mut words in [compile, language.link.clone()] {
            if words.is_empty() {
                continue;
            }
            if self.is_sanitized {
                words.extend_from_slice(&language.sanitize);
                if options.is_hurried {
                    words.extend_from_slice(&language.hurry);
                }
            }
            let words = fill(&words, &[("{source}", files.compiled.clone())]);
            commands.push(tools.find(fill(&words, values), language, options)?);
        }
        let run = tools.find(fill(&language.run, values), language, options)?;
        let steps = Steps {
            name: source.path.display().to_string(),
            copy: files.copy.clone().into(),
            files: texts,
            commands,
            identity: format!("{}{:?}", tools.identity, files.headers),
            sandbox: options.sandbox.clone(),
            progress: options.progress.clone(),
            deadline: if options.cuts_compilers_short { options.deadline.clone() } else { Deadline::default() },
            visible: [tools.visible.clone(), files.includable(source)?].concat(),
        };
        Ok(Plan { steps, run, tools })
    }

    /// The warm way to run what was built from `files`, if it has one.
    fn warm_start(&self, files: &BuildFiles, values: &Values, tools: Tools) -> Option<WarmStart> {
        if self.is_sanitized {
            return None;
        }
        if !sys::SEES_CHILDREN {
            return Some(WarmStart::never("warm starts need Linux"));
        }
        if self.language.warm_run.is_empty() {
            return None;
        }
        let cases = cases_for_each_server(self.language, files.own_texts());
        Some(WarmStart::new(self.warm_plan(values, tools), cases))
    }

    /// The steps that build a program's warm server, and the words that start it.
    fn warm_plan(&self, values: &Values, mut tools: Tools) -> Result<(Steps, Vec<String>)> {
        let Self { language, options, .. } = *self;
        let compile = tools.find(fill(&language.warm_compile, values), language, options)?;
        let run = tools.find(fill(&language.warm_run, values), language, options)?;
        let steps = Steps {
            name: "it".to_owned(),
            copy: "the server".into(),
            files: server_sources(),
            commands: if compile.is_empty() { Vec::new() } else { vec![compile] },
            identity: tools.identity,
            sandbox: options.sandbox.clone(),
            progress: options.progress.clone(),
            deadline: Deadline::default(),
            visible: tools.visible,
        };
        Ok((steps, run))
    }

    /// Whether the code that names `file` would run on a judge. Where there is an object file, the compiler has said.
    fn is_live(&self, build: &Path, file: &str) -> bool {
        match store::read(&build.join("main.o"), store::MAX_DATA) {
            Ok(object) if !self.language.link.is_empty() => memchr::memmem::find(&object, file.as_bytes()).is_some(),
            _ => !self.source.guards(file),
        }
    }

    /// A note for each flag that does less than the user may expect.
    fn notes_on_flags(&self) -> Vec<String> {
        let Self { language, standard, options, is_sanitized, .. } = *self;
        let mut notes = Vec::new();
        if options.sanitize && !is_sanitized {
            notes.push(format!("--sanitize has no effect on {}", language.name));
        }
        if is_sanitized && !language.sanitize.iter().any(|flag| flag.contains("address")) {
            notes
                .push("--sanitize finds undefined behaviour here, but this build has no check of addresses".to_owned());
        }
        if options.standard.is_some() && standard.is_none() {
            notes.push(format!("--std has no effect on {}", language.name));
        }
        notes
    }

    fn record(&self, identity: String, named_files: Vec<String>) -> Compiled {
        let Self { source, language, standard, is_sanitized, .. } = *self;
        Compiled {
            path: source.path.clone(),
            language: language.name.clone(),
            text: source.text.clone(),
            grammar: language.grammar,
            entry: self.entry.cloned(),
            identity,
            standard,
            other_standard: standard.and_then(|used| language.standards.iter().copied().find(|&year| year != used)),
            other_runtime: language.other_runtime.clone(),
            can_sanitize: !language.sanitize.is_empty() && !is_sanitized,
            named_files,
        }
    }
}

fn note_on_modules(program: &str, modules: &[String]) -> Option<String> {
    if modules.is_empty() {
        return None;
    }
    let names = some_of(&modules.iter().map(String::as_str).collect::<Vec<_>>());
    Some(format!("{program} imports {names}, which it is given; a judge takes only one file"))
}

impl Compiled {
    /// Builds `text` just as the source was built, so that it is fit for verdicts.
    pub fn edited(&self, text: String, limits: Limits, options: &Options) -> Result<Program> {
        let languages = options.config.languages()?;
        compile(
            &Source { path: self.path.clone(), text },
            self.entry.as_ref(),
            languages.named(&self.language)?,
            self.standard,
            limits,
            options,
        )
    }

    /// Builds `text` as if the source held it, with the language's `checks` if it `is_checked`.
    pub fn variant(&self, text: String, is_checked: bool, limits: Limits, options: &Options) -> Result<Program> {
        let mut language = options.config.languages()?.named(&self.language)?.clone();
        if is_checked && !language.compile.is_empty() {
            language.compile.extend(language.checks.clone());
        }
        if options.is_hurried && !language.compile.is_empty() {
            language.compile.extend(language.hurry.clone());
        }
        // Mutants give no verdicts, so their server need only be quick.
        language.warm_cases = Some(usize::MAX);
        if !language.warm_run.is_empty() {
            language.warm_run.splice(1..1, language.mutants_warm_flags.clone());
        }
        if !language.mutants_warm_compile.is_empty() {
            language.warm_compile = language.mutants_warm_compile.clone();
            language.warm_run = vec!["{warm}/warm".to_owned()];
        }
        let options = Options { sanitize: false, no_allowance: true, ..options.clone() };
        compile(
            &Source { path: self.path.clone(), text },
            self.entry.as_ref(),
            &language,
            self.standard,
            limits,
            &options,
        )
    }
}
