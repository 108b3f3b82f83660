//! `generate TEMPLATE OUTPUT` fills in a Jinja template, which sees the names in [`interface`].

use std::error::Error;
use std::{env, fs};

use gaussfill_c::Constant;
use gaussfill_c::signature::Function;
use minijinja::{Environment, UndefinedBehavior, Value, context};

fn main() -> Result<(), Box<dyn Error>> {
    let [template, output] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: generate TEMPLATE OUTPUT".into());
    };
    let mut jinja = Environment::new();
    jinja.set_undefined_behavior(UndefinedBehavior::Strict);
    jinja.set_trim_blocks(true);
    jinja.set_lstrip_blocks(true);
    jinja.set_keep_trailing_newline(true);
    jinja.add_filter("fold", fold);
    Ok(fs::write(output, jinja.render_str(&fs::read_to_string(template)?, interface())?)?)
}

fn interface() -> Value {
    let sections = gaussfill_c::SECTIONS.iter().map(|(title, groups)| {
        context! { title, functions => Value::from_iter(groups.iter().copied().flatten().map(function)) }
    });
    context! {
        version => gaussfill_c::VERSION,
        checkpoint_capacity => gaussfill_c::CHECKPOINT_CAPACITY,
        statuses => Value::from_iter(gaussfill_c::STATUSES.iter().map(constant)),
        methods => Value::from_iter(gaussfill_c::METHODS.iter().map(|(method, _)| constant(method))),
        sections => Value::from_iter(sections),
        distributions => Value::from_iter(distributions()),
    }
}

fn constant(Constant { name, value, doc }: &Constant) -> Value {
    context! { name => format!("GAUSSFILL_{name}"), value, doc => doc.trim() }
}

fn function(Function { name, docs, arguments, returns }: &Function) -> Value {
    let docs = Value::from_iter(docs.iter().map(|line| line.trim()));
    let arguments = arguments.iter().map(|(name, spelling)| context! { name, type => spelling() });
    context! { name, docs, arguments => Value::from_iter(arguments), returns => returns() }
}

/// Each entry of the catalogue, with a variant for each type of its samples.
fn distributions() -> impl Iterator<Item = Value> {
    macro_rules! variant {
        ($sample:ident, $($name:ident: $type:ident),*) => {
            context! {
                type => stringify!($sample),
                parameters => [$(context! { name => stringify!($name), type => stringify!($type) }),*],
            }
        };
    }
    macro_rules! list {
        (
            floats { $(#[doc = $float_doc:literal] $float:ident = $_a:ident::$_b:tt($($real:ident),*);)* }
            counts { $(#[doc = $count_doc:literal] $count:ident = $_c:ident::$_d:tt($($typed:tt)*);)* }
        ) => {
            [
                $((stringify!($float), $float_doc, vec![
                    variant!(f32, $($real: f32),*),
                    variant!(f64, $($real: f64),*),
                ]),)*
                $((stringify!($count), $count_doc, vec![variant!(u64, $($typed)*)]),)*
            ]
        };
    }
    let entries = gaussfill::catalogue!(list).into_iter();
    entries.map(|(name, doc, variants)| context! { name, doc => doc.trim(), variants })
}

/// Breaks long lines of code after commas. A broken line ends in `mark`, and the rest is indented.
fn fold(code: &str, mark: Option<&str>) -> String {
    const WIDTH: usize = 104;
    let mut folded = String::new();
    for line in code.split_inclusive('\n') {
        let (indent, mut column) = (line.len() - line.trim_start().len() + 4, 0);
        let is_comment = line.trim_start().starts_with(['!', '/']);
        for piece in line.split_inclusive(", ") {
            if column > 0 && column + piece.len() > WIDTH && !is_comment {
                folded.pop();
                folded += &format!("{}\n{:indent$}", mark.unwrap_or(""), "");
                column = indent;
            }
            folded += piece;
            column += piece.len();
        }
    }
    folded
}
