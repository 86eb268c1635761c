//! Writing a case as the arguments of a function, and which of its values go into each.

use std::fmt::Write;

use super::check::Site;
use super::{Case, Cells, Form, GridSpec, InputSpec, Quoting, Var};

impl Form {
    /// The names whose values it holds.
    pub(super) fn vars(&self, spec: &InputSpec) -> Vec<Var> {
        match self {
            Self::Integer(var) | Self::Word(var) => vec![*var],
            Self::Tuple(vars) => vars.clone(),
            Self::List(list) | Self::Records(list) | Self::Runs(list) => spec.lists[*list].printed().to_vec(),
            Self::Grid(..) => Vec::new(),
        }
    }

    pub(super) fn holds(&self, spec: &InputSpec, site: Site) -> bool {
        match site {
            Site::Start => false,
            Site::Value(var, _) => self.vars(spec).contains(&var),
            Site::Cell(sought, _) => matches!(*self, Self::Grid(grid, _) if grid == sought),
        }
    }
}

/// Writes `items` as an array.
fn write_array<T>(items: impl IntoIterator<Item = T>, text: &mut String, mut write: impl FnMut(T, &mut String)) {
    text.push('[');
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            text.push(',');
        }
        write(item, text);
    }
    text.push(']');
}

fn write_string(string: &str, text: &mut String) {
    let _ = write!(text, "{}", serde_json::Value::from(string));
}

impl InputSpec {
    /// Whether its inputs are calls of a function.
    pub fn is_of_calls(&self) -> bool {
        !self.arguments.is_empty()
    }

    /// The number of arguments of a call, if its inputs are calls.
    pub fn arity(&self) -> Option<usize> {
        self.is_of_calls().then_some(self.arguments.len())
    }

    pub(super) fn write_call(&self, case: &Case, text: &mut String) {
        for argument in &self.arguments {
            self.write_argument(&argument.form, case, text);
            text.push('\n');
        }
    }

    fn write_argument(&self, form: &Form, case: &Case, text: &mut String) {
        let write_item = |var: Var, item: usize, text: &mut String| {
            let value = case.get(var, item);
            match self.variables[var.0].labels.get(value as usize) {
                Some(label) => write_string(label, text),
                None => _ = write!(text, "{value}"),
            }
        };
        match *form {
            Form::Integer(var) => write_item(var, 0, text),
            Form::Word(var) => write_string(&case.word(var), text),
            Form::Tuple(ref vars) => write_array(vars, text, |&var, text| write_item(var, 0, text)),
            Form::List(index) => {
                let list = &self.lists[index];
                write_array(0..list.items(case), text, |item, text| write_item(list.vars[0], item, text));
            }
            Form::Records(index) => {
                let list = &self.lists[index];
                write_array(0..list.items(case), text, |item, text| {
                    write_array(list.printed(), text, |&var, text| write_item(var, item, text));
                });
            }
            Form::Runs(index) => {
                let list = &self.lists[index];
                let var = list.vars[0];
                write_array(self.runs(index, case), text, |run, text| {
                    if list.is_packed {
                        write_string(&String::from_iter(run.map(|item| self.letter(var, case.get(var, item)))), text);
                    } else {
                        write_array(run, text, |item, text| write_item(var, item, text));
                    }
                });
            }
            Form::Grid(index, quoting) => self.grids[index].write_as_array(&case.grids[index], quoting, text),
        }
    }

    /// An item of a packed list, as it is written.
    fn letter(&self, var: Var, value: i64) -> String {
        self.variables[var.0].labels.get(value as usize).cloned().unwrap_or_else(|| value.to_string())
    }
}

impl GridSpec {
    fn write_as_array(&self, cells: &Cells, quoting: Quoting, text: &mut String) {
        let size = cells.shape().size;
        let mut string = String::new();
        write_array(0..size.rows, text, |row, text| {
            let symbols = (0..size.cols).map(|col| cells.at(row * size.cols + col));
            match quoting {
                Quoting::None => write_array(symbols, text, |symbol, text| self.alphabet.push(symbol, text)),
                Quoting::Cells => write_array(symbols, text, |symbol, text| {
                    string.clear();
                    self.alphabet.push(symbol, &mut string);
                    write_string(&string, text);
                }),
                Quoting::Rows => {
                    string.clear();
                    for symbol in symbols {
                        self.alphabet.push(symbol, &mut string);
                    }
                    write_string(&string, text);
                }
            }
        });
    }
}
