//! Reading the arguments of a function. Spacing, line ends and a `name =` before each are forgiven.

use serde_json::Value;

use super::arguments::{Argument, Form, Quoting};
use super::cell_writer::CellWriter;
use super::check::Site;
use super::{Case, Cases, Cells, Expr, InputSpec, MAX_CASES, MAX_INTEGER, Var};
use crate::core::base::text::{Mistake, NamedValue, Position, Refusal, count, excerpt, leading_values};
use crate::core::model::grid::Shape;

const ONE_A_LINE: &str = "write each argument as JSON, on a line of its own";

/// A side or a length, as an array has it.
struct Measured<'a> {
    size: &'a Expr,
    /// The line of the list that `size` belongs to.
    line: usize,
    found: usize,
    /// What has been counted.
    noun: &'static str,
    /// The index of the argument.
    argument: usize,
}

/// Makes a case of the arguments of one call.
struct CallReader<'a> {
    spec: &'a InputSpec,
    case: Case,
    grids: Vec<Option<Cells>>,
    measured: Vec<Measured<'a>>,
    /// The index of the argument that is being read.
    argument: usize,
}

impl InputSpec {
    /// The cases of `text`, of which each is one call.
    pub(super) fn read_calls(&self, text: &str) -> Result<Vec<Case>, Mistake> {
        let (values, rest) = leading_values(text);
        if !rest.is_empty() {
            return Err(Mistake::at(text, text.len() - rest.len(), "this is no JSON value", ONE_A_LINE));
        }
        let arity = self.arguments.len();
        let most_calls = if self.cases == Cases::One { 1 } else { MAX_CASES };
        if values.is_empty() || !values.len().is_multiple_of(arity) || values.len() / arity > most_calls {
            let names: Vec<&str> = self.arguments.iter().map(|argument| &argument.name[..]).collect();
            let cause = format!("there are {}, but a call has {arity}", count(values.len(), "value"));
            return Err(Mistake::at(text, text.trim_end().len(), cause, format!("give {}", names.join(", "))));
        }
        values.chunks(arity).map(|call| self.read_call(call, text)).collect()
    }

    fn read_call(&self, values: &[NamedValue], text: &str) -> Result<Case, Mistake> {
        let blame = |argument: usize, Refusal { cause, remedy }| {
            let cause = format!("in {}, {cause}", self.arguments[argument].name);
            Mistake::at(text, values[argument].offset, cause, remedy)
        };
        let grids = vec![None; self.grids.len()];
        let mut reader = CallReader { spec: self, case: self.blank_case(), grids, measured: Vec::new(), argument: 0 };
        for (index, (argument, value)) in self.arguments.iter().zip(values).enumerate() {
            reader.argument = index;
            reader.read(argument, value).map_err(|refusal| blame(index, refusal))?;
        }
        let CallReader { mut case, grids, measured, .. } = reader;
        for Measured { size, line, found, .. } in &measured {
            let unwritten = size.sole_var().filter(|&var| **size == var.into() && case.values[var.0].len() == *line);
            if let Some(var) = unwritten {
                case.values[var.0].push(*found as i64);
            }
        }
        for Measured { size, line, found, noun, argument } in measured {
            let wanted = case.value(size, line);
            if wanted != found as i128 {
                let size = if size.constant().is_some() { "the layout's".to_owned() } else { self.show(size) };
                let cause = format!("the number of {noun}s is {found}, but {size} is {wanted}");
                return Err(blame(argument, Refusal::new(cause, "make them agree")));
            }
        }
        self.lists.iter().for_each(|list| list.tidy(&mut case));
        case.grids = grids.into_iter().flatten().collect();
        case.shape = self.board().shape(&case).map_err(|refusal| blame(0, refusal))?;
        Ok(case)
    }

    /// Where the argument stands that has `site` of a case. The `text` must be readable.
    pub(super) fn locate_argument(&self, text: &str, case: usize, site: Site) -> Position {
        let argument = self.arguments.iter().position(|argument| argument.form.holds(self, site)).unwrap_or(0);
        let (values, _) = leading_values(text);
        Position::of(text, values.get(case * self.arguments.len() + argument).map_or(0, |value| value.offset))
    }
}

fn misfit(value: &Value, wanted: &str) -> Refusal {
    Refusal::new(format!("`{}` is not {wanted}", excerpt(&value.to_string(), 1, 30)), "correct it")
}

fn array(value: &Value) -> Result<&[Value], Refusal> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| misfit(value, "an array"))
}

fn string(value: &Value) -> Result<&str, Refusal> {
    value.as_str().ok_or_else(|| misfit(value, "a string"))
}

/// The cells of one row, as they are written.
fn cells_of(row: &Value, quoting: Quoting) -> Result<Vec<String>, Refusal> {
    match quoting {
        Quoting::None => Ok(array(row)?.iter().map(Value::to_string).collect()),
        Quoting::Cells => array(row)?.iter().map(|cell| Ok(string(cell)?.to_owned())).collect(),
        Quoting::Rows => Ok(string(row)?.chars().map(String::from).collect()),
    }
}

impl<'a> CallReader<'a> {
    fn read(&mut self, argument: &Argument, given: &NamedValue) -> Result<(), Refusal> {
        let spec = self.spec;
        if let Some(name) = given.name.as_ref().filter(|&name| *name != argument.name) {
            return Err(Refusal::new(format!("the value is called {name}"), "give the arguments in their order"));
        }
        let value = &given.value;
        match argument.form {
            Form::Integer(var) => self.item(var, value),
            Form::Word(var) => self.word(var, value),
            Form::Tuple(ref vars) => self.tuple(vars, value),
            Form::List(index) => {
                let list = &spec.lists[index];
                self.counted(value, &list.length, 0)?.iter().try_for_each(|item| self.item(list.vars[0], item))
            }
            Form::Records(index) => {
                let list = &spec.lists[index];
                self.counted(value, &list.length, 0)?.iter().try_for_each(|item| self.tuple(list.printed(), item))
            }
            Form::Runs(index) => self.runs(index, value),
            Form::Grid(index, quoting) => self.grid(index, quoting, value),
        }
    }

    fn measure(&mut self, size: &'a Expr, line: usize, found: usize, noun: &'static str) {
        self.measured.push(Measured { size, line, found, noun, argument: self.argument });
    }

    /// The items of an array that is to have `length` of them.
    fn counted<'v>(&mut self, value: &'v Value, length: &'a Expr, line: usize) -> Result<&'v [Value], Refusal> {
        let items = array(value)?;
        self.measure(length, line, items.len(), "item");
        Ok(items)
    }

    fn item(&mut self, var: Var, value: &Value) -> Result<(), Refusal> {
        let labels = &self.spec.variables[var.0].labels;
        let number = if labels.is_empty() {
            let number = value.as_i64().filter(|&number| number >= -MAX_INTEGER);
            number.ok_or_else(|| misfit(value, "an integer of 64 bits"))?
        } else {
            let label = labels.iter().position(|label| value.as_str() == Some(label));
            label.ok_or_else(|| misfit(value, &format!("one of {}", Value::from(labels.clone()))))? as i64
        };
        self.case.values[var.0].push(number);
        Ok(())
    }

    fn word(&mut self, var: Var, value: &Value) -> Result<(), Refusal> {
        let word = string(value)?;
        if word.is_empty() || !word.chars().all(|letter| letter.is_ascii_graphic()) {
            return Err(misfit(value, "a word of visible ASCII characters"));
        }
        self.case.set_word(var, word.chars());
        Ok(())
    }

    fn tuple(&mut self, vars: &[Var], value: &Value) -> Result<(), Refusal> {
        let items = array(value)?;
        if items.len() != vars.len() {
            return Err(misfit(value, &format!("an array of {}", count(vars.len(), "value"))));
        }
        vars.iter().zip(items).try_for_each(|(&var, item)| self.item(var, item))
    }

    fn runs(&mut self, index: usize, value: &Value) -> Result<(), Refusal> {
        let spec = self.spec;
        let list = &spec.lists[index];
        let var = list.vars[0];
        let outer = &spec.lists[list.within.unwrap_or(index)];
        for (line, run) in self.counted(value, &outer.length, 0)?.iter().enumerate() {
            if !list.is_packed {
                self.counted(run, &list.length, line)?.iter().try_for_each(|item| self.item(var, item))?;
                continue;
            }
            let letters = string(run)?;
            self.measure(&list.length, line, letters.chars().count(), "letter");
            let has_labels = !spec.variables[var.0].labels.is_empty();
            for letter in letters.chars() {
                let digit = letter.to_digit(10).filter(|_| !has_labels);
                self.item(var, &digit.map_or_else(|| letter.to_string().into(), Value::from))?;
            }
        }
        Ok(())
    }

    fn grid(&mut self, index: usize, quoting: Quoting, value: &Value) -> Result<(), Refusal> {
        let grid = &self.spec.grids[index];
        let rows = array(value)?;
        let width = rows.first().map(|row| cells_of(row, quoting)).transpose()?.map_or(0, |cells| cells.len());
        let shape = Shape::checked(1, rows.len(), width)?;
        self.measure(grid.rows(), 0, rows.len(), "row");
        self.measure(grid.cols(), 0, width, "column");
        let mut writer = CellWriter::new(grid, shape.volume());
        for (number, row) in (1..).zip(rows) {
            let cells = cells_of(row, quoting)?;
            if cells.len() != width {
                let cause = format!("row {number} has {}, but the first has {width}", count(cells.len(), "cell"));
                return Err(Refusal::new(cause, "make all rows as long"));
            }
            for cell in cells {
                let stray = || {
                    let cause = format!("row {number} has the cell `{}`", excerpt(&cell, 1, 30));
                    let classes: Vec<String> = grid.alphabet.classes().iter().map(|class| class.describe()).collect();
                    Refusal::new(cause, format!("a cell is {}", classes.join(" or ")))
                };
                writer.push(grid.alphabet.find(&cell).ok_or_else(stray)?);
            }
        }
        self.grids[index] = Some(writer.finish(shape));
        Ok(())
    }
}
