//! The canvas that calibration times.

use std::f64::consts::TAU;

use prebake_core::Error;
use prebake_core::backend::{Backend, Plan};
use prebake_core::calibration::{PROBE_SIDE, Probe};

use crate::canvas::Sheet;
use crate::kind::Kind;
use crate::{Canvas2dBackend, js};

/// Firefox judges a canvas after ten frames, and one that is read in each does not pass. This is prime
/// to the length of a round, so that no trial always has a new canvas.
const STEPS_PER_SPARE: u32 = 9;

/// A canvas that nobody sees, so that reading it back demotes nothing of the user's.
pub struct Spare {
    kind: Kind,
    /// It is made for the first timing.
    made: Option<(Canvas2dBackend, Box<Sheet>)>,
    steps: u32,
    is_known_cpu: bool,
}

impl Spare {
    pub fn new(kind: Kind) -> Self {
        Self { kind, made: None, steps: 0, is_known_cpu: kind.in_software }
    }

    /// Counts a step, and takes a new canvas before a browser would take this one off its GPU.
    pub fn age(&mut self, is_on_gpu: bool) -> Result<(), Error> {
        self.steps += 1;
        let is_due = is_on_gpu && self.steps.is_multiple_of(STEPS_PER_SPARE);
        if let Some((backend, sheet)) = self.made.as_mut().filter(|_| is_due)
            && backend.prior().demotes_for_uploads
        {
            *sheet = Sheet::new(PROBE_SIDE, PROBE_SIDE, self.kind)?;
            backend.retarget(sheet.painter.context.clone());
        }
        Ok(())
    }
}

impl Probe for Spare {
    fn now(&mut self) -> f64 {
        js::now()
    }

    fn is_known_cpu(&self) -> bool {
        self.is_known_cpu
    }

    fn run(&mut self, plan: &Plan) -> Result<(), Error> {
        let is_first = self.made.is_none();
        let (backend, sheet) = match &mut self.made {
            Some(made) => made,
            None => {
                let sheet = Sheet::new(PROBE_SIDE, PROBE_SIDE, self.kind)?;
                let backend = Canvas2dBackend::unmeasured(sheet.painter.context.clone())?;
                self.made.insert((backend, sheet))
            }
        };
        backend.execute(plan)?;
        if is_first && !self.is_known_cpu && !backend.prior().falls_back_to_software {
            self.is_known_cpu = draws_as_in_software(sheet, self.kind)?;
            return Ok(());
        }
        // Chromium only records calls, until something needs their result.
        sheet.painter.context.get_image_data(0, 0, 1, 1).map(drop).map_err(js::refused)
    }
}

/// Whether the blank `sheet` antialiases a disc to the very bytes that a software canvas does, which no
/// GPU would. It is read once.
fn draws_as_in_software(sheet: &Sheet, kind: Kind) -> Result<bool, Error> {
    const SIDE: u32 = 16;
    let twin = Sheet::new(SIDE, SIDE, kind.in_software_if(true))?;
    let context = &sheet.painter.context;
    for context in [context, &twin.painter.context] {
        context.begin_path();
        context.arc(7.7, 8.4, 6.6, 0.0, TAU);
        context.fill();
    }
    context.draw_own_image(&twin.canvas, 0, SIDE as i32);
    let bytes = context.get_image_data(0, 0, SIDE, 2 * SIDE).map_err(js::refused)?.data().0;
    let (own, software) = bytes.split_at(bytes.len() / 2);
    // A browser that falsifies reads may give one colour for both.
    Ok(own == software && own.iter().any(|byte| (1..255).contains(byte)) && own.contains(&0))
}
