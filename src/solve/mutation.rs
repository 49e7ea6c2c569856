//! Small random changes to the rest of an attempt.

use crate::level::Dice;
use crate::sim::{Action, Order};

/// An action to come. A random one is chosen only when its tick comes, to suit the state then.
#[derive(Clone, Debug)]
pub enum Intent {
    Same(Action),
    VariationOf(Action),
    Any,
}

#[derive(Clone, Debug)]
pub struct Planned {
    pub tick: u32,
    pub intent: Intent,
}

/// A variation of `orders`, none of which is before tick `now`. The result is not sorted.
pub fn mutate(orders: &[Order], now: u32, dice: &mut Dice) -> Vec<Planned> {
    let mut plan = Vec::new();
    if dice.below(4) > 0 {
        plan.extend(orders.iter().map(|order| Planned {
            tick: order.tick,
            intent: Intent::Same(order.action.clone()),
        }));
    }
    loop {
        mutate_once(&mut plan, now, dice);
        if dice.below(5) >= 2 {
            return plan;
        }
    }
}

fn mutate_once(plan: &mut Vec<Planned>, now: u32, dice: &mut Dice) {
    let choice = dice.below(20);
    if plan.is_empty() || choice < 7 {
        let wait = if dice.below(2) == 0 { 0 } else { delay(dice) };
        plan.push(Planned {
            tick: now + wait,
            intent: Intent::Any,
        });
        return;
    }
    let index = dice.below(plan.len());
    let tick = plan[index].tick;
    match choice {
        7..10 => _ = plan.remove(index),
        10..14 => {
            if let Intent::Same(action) = &plan[index].intent {
                plan[index].intent = Intent::VariationOf(action.clone());
            }
        }
        14..15 => plan[index].intent = Intent::Any,
        _ => {
            let shift = delay(dice) as i32 * if dice.below(2) == 0 { -1 } else { 1 };
            let shifts_the_rest = dice.below(2) == 0;
            for (other, planned) in plan.iter_mut().enumerate() {
                if other == index || (shifts_the_rest && planned.tick >= tick) {
                    planned.tick = planned.tick.saturating_add_signed(shift).max(now);
                }
            }
        }
    }
}

/// A number of ticks from 1 to 64. Short ones are the most likely.
pub fn delay(dice: &mut Dice) -> u32 {
    let longest = 2 << dice.below(6);
    1 + dice.below(longest) as u32
}
