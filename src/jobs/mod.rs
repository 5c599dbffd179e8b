//! Work that runs off the UI and render threads.

mod job;
mod pools;

pub use job::Job;
pub(crate) use pools::Urgency;
#[cfg(feature = "ohos")]
pub(crate) use pools::on_thread_start;
