//! What every operator adds its mutants to.

use std::ops::Range;

use tree_sitter::Node;

use super::mutant::{Form, Mutant, Operator, Switch};
use super::tree::Parsed;

/// The mutants, as the operators gather them.
pub struct Found<'a> {
    pub source: &'a Parsed<'a>,
    pub mutants: Vec<Mutant>,
}

impl Found<'_> {
    /// A mutant that is shown as the source with `shown` in place of `part`.
    pub fn add(&mut self, operator: Operator, part: Range<usize>, shown: &str, switches: Vec<Switch>) {
        if switches.is_empty() || !switches.iter().all(Switch::fits_one_line) {
            return;
        }
        let diff = self.source.diff(part, shown);
        let switches = switches.into_iter().map(Switch::on_one_line).collect();
        self.mutants.push(Mutant { operator, diff, block: None, switches });
    }

    /// A mutant with `text` in place of `part`, which lies within the expression or statement `site`.
    pub fn rewrite(&mut self, operator: Operator, site: Node, part: Range<usize>, text: &str) {
        let (site, form) = match self.source.parent(site).filter(|parent| parent.kind() == "expression_statement") {
            Some(statement) => (statement, Form::Statement),
            None if site.kind().ends_with("_statement") => (site, Form::Statement),
            None => (site, Form::Expression),
        };
        if form == Form::Statement && !self.source.can_be_switched(site) {
            return;
        }
        let source = self.source.text;
        let code = [&source[site.start_byte()..part.start], text, &source[part.end..site.end_byte()]].concat();
        self.add(operator, part, text, vec![Switch { site: site.byte_range(), form, code }]);
    }

    /// A mutant with `text` in place of all of `node`.
    pub fn replace(&mut self, operator: Operator, node: Node, text: &str) {
        self.rewrite(operator, node, node.byte_range(), text);
    }
}
