use std::time::Duration;

/// The device must have been cooler for this long before a step is taken back.
const COOLING_TIME: Duration = Duration::from_secs(10);

/// Steps 0 to 3 of answering heat. They rise at once and fall slowly, so a level that wavers changes nothing.
#[derive(Default)]
pub(crate) struct Heat {
    asked: u8,
    /// The step when `asked` last fell, and when that was.
    cooling_from: (u8, Duration),
}

impl Heat {
    /// Takes a `ThermalLevel` of the platform. Returns whether that has started the last step.
    pub fn set_level(&mut self, level: u32, now: Duration) -> bool {
        // COOL and NORMAL need nothing; WARM, HOT and OVERHEATED are a step each.
        let (before, asked) = (self.step(now), level.saturating_sub(1).min(3) as u8);
        if asked < self.asked && before == self.asked {
            self.cooling_from = (before, now);
        }
        self.asked = asked;
        before < 3 && asked == 3
    }

    pub fn step(&self, now: Duration) -> u8 {
        let (step, since) = self.cooling_from;
        let cooled = now.saturating_sub(since).as_secs() / COOLING_TIME.as_secs();
        self.asked.max(u64::from(step).saturating_sub(cooled) as u8)
    }
}
