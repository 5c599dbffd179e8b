use glam::Vec2;

/// HarmonyOS reports no more than this.
const MAX_FINGERS: usize = 10;
/// Fingers closer than this give no usable ratio for a pinch.
const MIN_PINCH_VP: f32 = 1.0;

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    /// It landed.
    Down,
    /// It lifted.
    Up,
    /// It moved.
    Move,
    /// The system took it over.
    Cancel,
}

impl TouchPhase {
    /// From the number of ArkUI's `TouchType`, which the C interface shares.
    pub fn from_platform(touch_type: u32) -> Option<Self> {
        [Self::Down, Self::Up, Self::Move, Self::Cancel].get(touch_type as usize).copied()
    }
}

/// One change of one finger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// Tells this finger from the others that are down.
    pub id: i32,
    /// What it did.
    pub phase: TouchPhase,
    /// Where it is, in vp from the view's top left corner.
    pub position_vp: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    Drag { by_vp: Vec2 },
    Pinch { ratio: f32 },
}

/// The fingers that are down. Gestures are differences, so nothing jumps when one joins or leaves.
#[derive(Default)]
pub(crate) struct Fingers(Vec<Touch>);

impl Fingers {
    pub fn track(&mut self, touch: Touch) -> Option<Gesture> {
        if touch.phase != TouchPhase::Move {
            // A cancel ends the whole gesture, whichever finger it names.
            self.0.retain(|finger| finger.id != touch.id && touch.phase != TouchPhase::Cancel);
            if touch.phase == TouchPhase::Down && self.0.len() < MAX_FINGERS {
                self.0.push(touch);
            }
            return None;
        }
        let index = self.0.iter().position(|finger| finger.id == touch.id)?;
        let (from, to) = (std::mem::replace(&mut self.0[index], touch).position_vp, touch.position_vp);
        match (self.0.len(), index) {
            _ if from == to => None,
            (1, _) => Some(Gesture::Drag { by_vp: to - from }),
            (_, 0 | 1) => {
                let span = |end: Vec2| end.distance(self.0[1 - index].position_vp).max(MIN_PINCH_VP);
                Some(Gesture::Pinch { ratio: span(to) / span(from) })
            }
            _ => None,
        }
    }
}
