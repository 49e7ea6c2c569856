//! The reason for each agent's latest step, for games that ask.

use bevy_ecs::prelude::*;

use crate::brain::{Mind, PlanDetails, PlanQuery, Reason};
use crate::{AgentId, NavGrid, Navigation, Traffic};

/// Insert this resource, and every brain records why it did what it did. Without it, nothing is paid for that.
#[derive(Resource, Clone, Debug, Default)]
pub struct StepReasons {
    pub(crate) reasons: Vec<Reason>,
    pub(crate) queries: Vec<Option<PlanQuery>>,
}

impl StepReasons {
    /// Why the agent did what it did on its latest tick. It prints as a sentence.
    #[inline]
    pub fn reason(&self, id: AgentId) -> &Reason {
        static NOT_YET: Reason = Reason::IDLE;
        self.reasons.get(id.index()).unwrap_or(&NOT_YET)
    }

    /// What a planner went through for its latest plan, worked out again on the map as it is now.
    pub fn plan_details(
        &self,
        navigation: &Navigation,
        map: &NavGrid,
        traffic: &Traffic,
    ) -> Option<PlanDetails> {
        let Mind::Planner(planner) = &navigation.mind else {
            return None;
        };
        let query = (*self.queries.get(navigation.id.index())?)?;
        let survey = traffic.idle_map.survey_for(navigation, map);
        survey
            .grid()
            .size()
            .contains(query.from)
            .then(|| planner.details(query, survey))
    }

    pub(crate) fn make_room_for(&mut self, agents: usize) {
        self.reasons.resize(agents, Reason::IDLE);
        self.queries.resize(agents, None);
    }
}
