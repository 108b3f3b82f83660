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
        let functions = groups.iter().copied().flatten().copied().flatten();
        context! { title, functions => Value::from_iter(functions.map(function)) }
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

/// Each elementwise distribution, with a variant for each type of its samples. The first is Rust's own.
fn distributions() -> impl Iterator<Item = Value> {
    fn name_and_type(group: &[Function]) -> (&'static str, &'static str) {
        let name = group[0].name.strip_prefix("gaussfill_draw_");
        name.and_then(|name| name.rsplit_once('_')).expect("a group starts with its draw")
    }
    let variant = |group: &&[Function]| {
        let parameters = group[0].arguments[2..].iter();
        let parameters =
            parameters.map(|(name, spelling)| context! { name, type => suffix(&spelling()) });
        context! { type => name_and_type(group).1, parameters => Value::from_iter(parameters) }
    };
    let is_same = |a: &&[Function], b: &&[Function]| name_and_type(a).0 == name_and_type(b).0;
    gaussfill_c::DISTRIBUTIONS.chunk_by(is_same).map(move |groups| {
        let (name, doc) = (name_and_type(groups[0]).0, groups[0][0].docs[0].trim());
        context! { name, doc, variants => Value::from_iter(groups.iter().map(variant)) }
    })
}

/// The suffix that stands for the type of a parameter.
fn suffix(spelling: &str) -> &'static str {
    match spelling {
        "float" => "f32",
        "double" => "f64",
        "int32_t" => "i32",
        "uint32_t" => "u32",
        "int64_t" => "i64",
        "uint64_t" => "u64",
        _ => panic!("{spelling} has no suffix"),
    }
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
