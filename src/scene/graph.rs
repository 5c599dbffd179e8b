use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{DAffine3, UVec2};

use super::{Content, Lighting, Node, NodeId, SplatPath};
use crate::color::Color;
use crate::error::{Result, ensure, error};
use crate::geometry::{Bounds, Quality};
use crate::particles::MAX_PARTICLES;
use crate::splat::MAX_SPLATS;

/// Numbers of splats and of particles.
type Load = UVec2;

const DEVICE_SPLAT_BUDGET: usize = 500_000;
const MIN_SPLAT_BUDGET: usize = 1000;

static NEXT_ID: AtomicU64 = AtomicU64::new(1);

/// A tree of nodes, with the settings that they are drawn under. An edit that fails changes nothing.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The colour behind everything. It is transparent at first, so that the page shows through.
    pub background: Color,
    /// How finely round solids are divided.
    pub quality: Quality,
    /// Whether the edges of solids are smoothed with 4x MSAA.
    pub antialias: bool,
    /// How splats are blended.
    pub splat_path: SplatPath,
    splat_budget: Option<usize>,
    lighting: Lighting,
    nodes: BTreeMap<NodeId, Node>,
    /// (parent, child) for every node.
    links: BTreeSet<(Option<NodeId>, NodeId)>,
    load: Load,
    membership_revision: u64,
}

/// A visible node, and its place in the world.
pub(crate) struct PlacedNode<'a> {
    pub id: NodeId,
    pub content: &'a Content,
    pub to_world: DAffine3,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            background: Color::TRANSPARENT,
            quality: Quality::default(),
            antialias: true,
            splat_path: SplatPath::default(),
            splat_budget: cfg!(feature = "ohos").then_some(DEVICE_SPLAT_BUDGET),
            lighting: Lighting::default(),
            nodes: BTreeMap::new(),
            links: BTreeSet::new(),
            load: Load::default(),
            membership_revision: 0,
        }
    }
}

impl Scene {
    /// The light on solids.
    pub fn lighting(&self) -> Lighting {
        self.lighting
    }

    /// Changes the light on solids.
    pub fn set_lighting(&mut self, lighting: Lighting) -> Result<()> {
        lighting.validate()?;
        self.lighting = lighting;
        Ok(())
    }

    /// The most splats that a frame draws: at first 500,000 on HarmonyOS, and elsewhere no limit.
    pub fn splat_budget(&self) -> Option<usize> {
        self.splat_budget
    }

    /// Over this number, splats that are small on screen are drawn merged.
    pub fn set_splat_budget(&mut self, budget: Option<usize>) -> Result<()> {
        let is_enough = budget.is_none_or(|budget| budget >= MIN_SPLAT_BUDGET);
        ensure!(is_enough, InvalidArgument, "the splat budget must be at least {MIN_SPLAT_BUDGET}");
        self.splat_budget = budget;
        Ok(())
    }

    pub(crate) fn has_splats(&self) -> bool {
        self.load.x > 0
    }

    /// Looks a node up.
    pub fn node(&self, id: NodeId) -> Result<&Node> {
        self.nodes.get(&id).ok_or_else(|| error!(UnknownNode, "there is no node {} in this scene", id.0))
    }

    /// Adds a node.
    pub fn add(&mut self, node: Node) -> Result<NodeId> {
        self.validate(&node, Load::default())?;
        let id = NodeId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        self.insert(id, node);
        self.membership_revision += 1;
        Ok(id)
    }

    /// Changes a node, if `change` succeeds and leaves it valid.
    pub fn update(&mut self, id: NodeId, change: impl FnOnce(&mut Node) -> Result<()>) -> Result<()> {
        let old = self.node(id)?;
        let mut node = old.clone();
        change(&mut node)?;
        self.validate(&node, old.content.load())?;
        if node.parent != old.parent {
            let mut ancestors = std::iter::successors(node.parent, |ancestor| self.nodes[ancestor].parent);
            ensure!(!ancestors.any(|ancestor| ancestor == id), InvalidArgument, "a node cannot be its own ancestor");
        }
        self.take(id);
        self.insert(id, node);
        Ok(())
    }

    /// Removes a node and its descendants.
    pub fn remove(&mut self, id: NodeId) -> Result<()> {
        self.node(id)?;
        let mut doomed = vec![id];
        while let Some(id) = doomed.pop() {
            doomed.extend(self.children(Some(id)));
            self.take(id);
        }
        self.membership_revision += 1;
        Ok(())
    }

    /// Removes every node, and keeps the settings.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.links.clear();
        self.load = Load::default();
        self.membership_revision += 1;
    }

    /// The box around what is visible, leaving out the stray splats of scans.
    pub fn bounds(&self) -> Option<Bounds> {
        let boxes = self.placed().filter_map(|node| Some(node.content.bounds()?.transformed(&node.to_world)));
        boxes.reduce(Bounds::union)
    }

    /// Rises whenever a node is added or removed.
    pub(crate) fn membership_revision(&self) -> u64 {
        self.membership_revision
    }

    /// The visible nodes, parents first and siblings in the order that they were added.
    pub(crate) fn placed(&self) -> impl Iterator<Item = PlacedNode<'_>> {
        let mut pending: Vec<_> = self.children(None).rev().map(|id| (id, DAffine3::IDENTITY)).collect();
        std::iter::from_fn(move || {
            loop {
                let (id, parent_to_world) = pending.pop()?;
                let node = &self.nodes[&id];
                let to_world = parent_to_world * node.transform.to_affine();
                // A node that is scaled flat has no inverse for its normals, and nothing to show.
                if node.visible && to_world.matrix3.determinant().is_normal() {
                    pending.extend(self.children(Some(id)).rev().map(|child| (child, to_world)));
                    return Some(PlacedNode { id, content: &node.content, to_world });
                }
            }
        })
    }

    fn children(&self, parent: Option<NodeId>) -> impl DoubleEndedIterator<Item = NodeId> {
        self.links.range((parent, NodeId(0))..=(parent, NodeId(u64::MAX))).map(|&(_, child)| child)
    }

    /// Checks a node that would take the place of one with the load `replaced`.
    pub(crate) fn validate(&self, node: &Node, replaced: Load) -> Result<()> {
        node.content.validate()?;
        node.transform.validate()?;
        node.parent.map(|parent| self.node(parent)).transpose()?;
        let totals = (self.load - replaced + node.content.load()).to_array();
        for (total, (what, limit)) in
            totals.into_iter().zip([("splats", MAX_SPLATS as u32), ("particles", MAX_PARTICLES)])
        {
            ensure!(total <= limit, LimitExceeded, "the scene would have {total} {what}; the limit is {limit}");
        }
        Ok(())
    }

    fn insert(&mut self, id: NodeId, node: Node) {
        self.links.insert((node.parent, id));
        self.load += node.content.load();
        self.nodes.insert(id, node);
    }

    fn take(&mut self, id: NodeId) {
        if let Some(node) = self.nodes.remove(&id) {
            self.links.remove(&(node.parent, id));
            self.load -= node.content.load();
        }
    }
}
