//! What a shell needs to know of a sketch.

use crate::game::sketch::Program;
use crate::game::tweak::{Tweak, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub name: String,
    pub title: Option<String>,
    pub size: [u32; 2],
    pub frame_rate: u32,
    pub is_arcade: bool,
    /// The line that tells the player the keys.
    pub controls: String,
    pub ready_prompt: Option<String>,
    /// The package's folder, if the sketch has tweaks.
    pub package: String,
    pub tweaks: Vec<TweakInfo>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TweakInfo {
    /// For a tweak outside the file with `main`, the name begins with its group, as in `player.speed`.
    pub name: String,
    pub file: String,
    pub help: String,
    pub kind: TweakKind,
    /// The slider has a logarithmic scale.
    pub is_logarithmic: bool,
    /// The default, written as in the panel or after `--set`.
    pub default: String,
    /// The default, as it is written in the source.
    pub source: String,
    /// An enum's variants, as the source spells them.
    pub choices: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TweakKind {
    /// If `has_range` is false, `low` and `high` are the bounds of the number's type.
    Number {
        low: f32,
        high: f32,
        has_range: bool,
    },
    Whole {
        low: i64,
        high: i64,
        has_range: bool,
    },
    Switch,
    Color,
    Point,
    Choice,
    Text,
}

impl Description {
    pub fn of(program: &Program) -> Description {
        Description {
            name: program.name.clone(),
            title: program.title.map(String::from),
            size: program.size,
            frame_rate: program.frame_rate,
            is_arcade: program.is_arcade(),
            controls: program.controls.into(),
            ready_prompt: program.ready_prompt.map(String::from),
            package: program.tweaks().first().and_then(|tweak| tweak.package).unwrap_or("").into(),
            tweaks: program.tweaks().iter().map(TweakInfo::of).collect(),
        }
    }
}

impl TweakKind {
    /// True if the range is so wide that a linear slider would give its low values less than a pixel.
    fn is_logarithmic(self) -> bool {
        let (low, high) = match self {
            TweakKind::Number { low, high, has_range: true } => (low, high),
            TweakKind::Whole { low, high, has_range: true } => (low as f32, high as f32),
            _ => return false,
        };
        if low == 0.0 { high >= 5000.0 } else { low > 0.0 && high / low >= 500.0 }
    }
}

impl TweakInfo {
    fn of(tweak: &Tweak) -> TweakInfo {
        let has_range = tweak.has_range;
        let kind = match (tweak.default, tweak.range) {
            (_, [Value::Number(low), Value::Number(high)]) => TweakKind::Number { low, high, has_range },
            (_, [Value::Whole(low), Value::Whole(high)]) => TweakKind::Whole { low, high, has_range },
            (Value::Color(_), _) => TweakKind::Color,
            (Value::Point(_), _) => TweakKind::Point,
            (Value::Text(_), _) if tweak.choices.is_empty() => TweakKind::Text,
            (Value::Text(_), _) => TweakKind::Choice,
            _ => TweakKind::Switch,
        };
        let (default, source) = (tweak.default.to_string(), tweak.source.into());
        TweakInfo {
            name: tweak.name.into(),
            file: tweak.file.into(),
            choices: tweak.choices.iter().map(ToString::to_string).collect(),
            help: tweak.help.into(),
            kind,
            is_logarithmic: kind.is_logarithmic(),
            default,
            source,
        }
    }
}
