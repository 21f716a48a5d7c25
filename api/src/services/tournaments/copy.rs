//! Starting a tournament as a copy of another.

use herald_domain::{
    text::Name,
    tournament::{Entrant, EntrantStatus, GameKind, Settings, Tournament},
};

use super::{
    access::open,
    enter::{EntrantForm, enter},
    log::LockedTournament,
    roles,
};
use crate::{
    auth::Role,
    services::{members::RoleChange, prelude::*},
    store::members,
    texts::message,
};

pub(super) struct Original {
    tournament: Reading<Tournament>,
    with_entrants: bool,
}

impl Original {
    pub async fn read(app: &App, caller: &Caller, id: Option<Uuid>, with_entrants: bool) -> Result<Option<Self>> {
        match id {
            None if with_entrants => Err(Error::invalid("/copy_entrants", message!("detail.copy.no_original"))),
            None => Ok(None),
            Some(id) => {
                let tournament = open(app, caller, Action::Manage, id.into()).await;
                Ok(Some(Self { tournament: tournament.map_err(|error| error.at("/copy_of"))?, with_entrants }))
            }
        }
    }

    /// The start is left behind, or a copy that runs itself would begin at once.
    pub fn settings(&self, name: Name, game: Option<GameKind>) -> Result<Settings> {
        let mut settings = self.tournament.state.settings().clone();
        if game.is_some_and(|game| game != settings.game) {
            return Err(Error::invalid("/game", message!("detail.copy.game")));
        }
        (settings.name, settings.starts_at) = (name, None);
        Ok(settings)
    }

    /// The original's season, if the caller may add to it.
    pub async fn season(&self, connection: &mut Connection, caller: &Caller) -> Result<Option<Uuid>> {
        let Some(id) = self.tournament.state.settings().season_id else { return Ok(None) };
        let season = store::streams::resource(connection, Kind::Season, id, caller.actor().account_id()).await?;
        Ok(caller.may(Action::Manage, &season).then_some(id))
    }

    /// Gives the copy its staff and its entrants. Where it has another owner, the original's is one of its organizers.
    pub async fn fill(&self, tx: &mut Tx, copier: AccountId, copy: &mut LockedTournament) -> Result<()> {
        let (original, owner) = (&self.tournament, copy.access.owner);
        let staff = members::list(tx, original.id).await?.into_iter().map(|member| (member.account_id, member.role));
        let staff = staff.chain(original.access.owner.map(|account| (account, Role::Organizer)));
        // Only an owner appoints staff, so a season's organizer brings none along from a tournament of another's.
        let keeps_staff = owner == Some(copier) || owner == original.access.owner;
        for (account, role) in staff.filter(|&(account, _)| keeps_staff && Some(account) != owner) {
            members::set(tx, copy.id, account, role).await?;
            roles::note(&mut copy.state, RoleChange::Member { account, role: Some(role) })?;
        }
        if self.with_entrants {
            let mut entrants = original.state.entrants();
            entrants.retain(|entrant| entrant.status != EntrantStatus::Disqualified);
            // Under a cap, the places go first to those who had one.
            entrants.sort_by_key(|entrant| entrant.status != EntrantStatus::Active);
            let forms = entrants.into_iter().map(|entrant| self.form(entrant, owner)).collect::<Result<_>>()?;
            enter(tx, copy, forms).await?;
        }
        Ok(())
    }

    /// Another owner has other players, among whom the name decides.
    fn form(&self, Entrant { id, details, bot, .. }: &Entrant, owner: Option<AccountId>) -> Result<EntrantForm> {
        Ok(EntrantForm {
            seed: details.seed,
            fixed_table: details.fixed_table,
            keep_apart: details.keep_apart.clone(),
            bot: *bot,
            player_id: (owner == self.tournament.access.owner).then(|| self.tournament.player_id(*id)),
            ..EntrantForm::named(self.tournament.name(*id).parse().map_err(Error::internal)?)
        })
    }
}
