// The client's types cover the built-in games by default. These cover any game, since a server may host others.
import type * as client from "tiltyard/client";
import type { Game } from "tiltyard/rules";

export type Match = client.Match<Game>;

// With a built-in game's id, each of these is that game's exact type. The joust and tactics always have two seats.
export type MatchView<Id extends string = string> = Id extends "arena"
  ? client.TeamMatchView<Id>
  : Id extends client.GameId
    ? client.MatchView<Id>
    : client.TeamMatchViewOf<Game>;
export type RulesetGuide<Id extends string = string> = Id extends client.GameId
  ? client.RulesetGuide<Id>
  : client.RulesetGuideOf<Game>;
export type Loadout<Id extends string = string> = Id extends client.GameId ? client.Loadout<Id> : unknown;
export type Me = client.MeOf<Game>;
