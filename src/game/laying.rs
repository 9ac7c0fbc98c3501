//! Puts a game on the table: a new one, a saved one, or the same one at another moment.

use bevy::prelude::*;

use super::{
    Pause, Phase, Screen, Step,
    board::{self, Counter, Die, OnTable},
    movement::Walk,
    table::{Occasion, Table},
    turn::Turn,
};

pub fn plugin(app: &mut App) {
    app.add_message::<TableLaid>().init_resource::<NextTable>();
    app.add_systems(Update, lay.in_set(Step::Laying));
}

/// What is to be laid at the end of this frame, over whatever the old game did in it.
#[derive(Resource, Default)]
pub struct NextTable(Option<(Table, TableLaid)>);

impl NextTable {
    pub fn another_game(&mut self, table: Table) {
        self.0 = Some((table, TableLaid::AnotherGame));
    }

    pub fn same_game(&mut self, table: Table) {
        self.0.get_or_insert((table, TableLaid::SameGame));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum TableLaid {
    AnotherGame,
    SameGame,
}

fn lay(
    mut commands: Commands,
    mut next: ResMut<NextTable>,
    mut table: ResMut<Table>,
    things: Query<Entity, With<OnTable>>,
    mut counters: Query<(Entity, &mut Counter)>,
    mut dice: Query<&mut Die>,
) {
    let Some((new, laid)) = next.0.take() else { return };
    if things.is_empty() || new.rules() != table.rules() {
        things.iter().for_each(|entity| commands.entity(entity).despawn());
        board::lay_out(&mut commands, &new);
    } else {
        counters.iter().for_each(|(entity, _)| _ = commands.entity(entity).remove::<Walk>());
        board::arrange(counters.iter_mut().map(|(_, counter)| counter).collect(), &new);
        dice.iter_mut().for_each(|mut die| *die = Die::lying(die.index, new.last_throw()));
    }
    *table = new;
    commands.insert_resource(Turn::of(table.record()));
    commands.write_message(laid);
    match table.occasion {
        Occasion::Display => {}
        Occasion::Replay => commands.set_state_if_neq(Screen::Replay),
        Occasion::Analysis => commands.set_state_if_neq(Screen::Analysis),
        Occasion::Casual | Occasion::Lesson(_) | Occasion::Trial(..) => {
            commands.set_state_if_neq(Screen::Playing);
            commands.set_state(Phase::of(&table));
            commands.set_state(Pause::Running);
        }
    }
}
