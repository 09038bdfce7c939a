//! How a checker shows its reasoning.

/// Rows of characters, some of them marked as (row, column).
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub caption: String,
    pub rows: Vec<String>,
    pub marks: Vec<(usize, usize)>,
}

/// Collects the pictures that a failure report and `judge replay` draw.
#[derive(Debug, Default)]
pub struct Review {
    pub(crate) drawing: bool,
    pub(crate) undecided: bool,
    pub(crate) frames: Vec<Picture>,
    /// Empty, or the wanted picture and the reached one.
    pub(crate) compared: Vec<Picture>,
}

impl Review {
    /// Whether anyone will see the pictures. A checker that asks first is faster under stress.
    pub fn is_drawing(&self) -> bool {
        self.drawing
    }

    /// Adds the next state of a simulation, with cells marked as (row, column).
    pub fn frame(&mut self, caption: &str, rows: &[String], marks: &[(usize, usize)]) {
        if self.drawing {
            self.frames.push(picture(caption, rows, marks));
        }
    }

    /// Shows what the answer led to as a diff against what it should have led to.
    pub fn compare(&mut self, target: &[String], reached: &[String]) {
        if self.drawing {
            self.compared = vec![picture("target", target, &[]), picture("reached", reached, &[])];
        }
    }

    /// Return this to neither accept nor reject: the answer is judged as if there were no checker.
    pub fn undecided(&mut self) -> Result<(), String> {
        self.undecided = true;
        Err("undecided".to_string())
    }
}

fn picture(caption: &str, rows: &[String], marks: &[(usize, usize)]) -> Picture {
    Picture { caption: caption.to_string(), rows: rows.to_vec(), marks: marks.to_vec() }
}
