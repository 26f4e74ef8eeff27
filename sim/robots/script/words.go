package script

import (
	"maps"
	"slices"
	"strings"
)

// A Builtin is an action or a getter.
type Builtin uint8

// The actions and then the getters, in the manual's order.
const (
	MoveForward Builtin = iota
	MoveBackward
	Turn
	FaceNorth
	FaceSouth
	FaceEast
	FaceWest
	Jump
	Dash

	SwordSwing
	Spear
	Kick
	Pistol
	Grenade
	Bazooka
	Lighter
	FireWave
	Tazer
	Lazer
	UltraLazer

	Heal
	CoolingSystem
	RepairSystem
	Say
	PlaceTrap
	Dig

	GetPosX
	GetPosY
	ScanTile
	IsTileEmpty
	GetTileType
	GetTileOccupantType
	GetTileOccupantID
	GetEntityX
	GetEntityY
	GetEntityHealth
	IsEntityAlive
	GetEntityTeam

	// Builtins counts them all, and Actions those that are not getters.
	Builtins
	Actions = GetPosX
)

// builtinNames has each one's English name, and then its aliases.
var builtinNames = [Builtins][]string{
	MoveForward:         {"move_forward", "avancer", "avanzar"},
	MoveBackward:        {"move_backward", "reculer", "retroceder"},
	Turn:                {"turn", "tourner", "girar"},
	FaceNorth:           {"face_north", "regarder_nord", "mirar_norte"},
	FaceSouth:           {"face_south", "regarder_sud", "mirar_sur"},
	FaceEast:            {"face_east", "regarder_est", "mirar_este"},
	FaceWest:            {"face_west", "regarder_ouest", "mirar_oeste"},
	Jump:                {"jump"},
	Dash:                {"dash", "charger", "embestir"},
	SwordSwing:          {"sword_swing"},
	Spear:               {"spear"},
	Kick:                {"kick"},
	Pistol:              {"pistol"},
	Grenade:             {"grenade", "lancer_grenade", "lanzar_granada"},
	Bazooka:             {"bazooka"},
	Lighter:             {"lighter"},
	FireWave:            {"fire_wave"},
	Tazer:               {"tazer"},
	Lazer:               {"lazer"},
	UltraLazer:          {"ultra_lazer"},
	Heal:                {"heal", "soigner", "curar"},
	CoolingSystem:       {"cooling_system"},
	RepairSystem:        {"repair_system"},
	Say:                 {"say", "dire", "decir"},
	PlaceTrap:           {"place_trap"},
	Dig:                 {"dig", "creuser", "cavar"},
	GetPosX:             {"get_pos_x"},
	GetPosY:             {"get_pos_y"},
	ScanTile:            {"scan_tile"},
	IsTileEmpty:         {"is_tile_empty"},
	GetTileType:         {"get_tile_type"},
	GetTileOccupantType: {"get_tile_occupant_type"},
	GetTileOccupantID:   {"get_tile_occupant_id"},
	GetEntityX:          {"get_entity_x"},
	GetEntityY:          {"get_entity_y"},
	GetEntityHealth:     {"get_entity_health"},
	IsEntityAlive:       {"is_entity_alive"},
	GetEntityTeam:       {"get_entity_team"},
}

// String is the English name.
func (b Builtin) String() string { return builtinNames[b][0] }

// IsAction reports whether b does something, where a getter only reads.
func (b Builtin) IsAction() bool { return b < Actions }

// IsAttack reports whether b is a weapon.
func (b Builtin) IsAttack() bool { return b >= SwordSwing && b <= UltraLazer }

// ReadsTile reports whether b is a getter that takes x and y.
func (b Builtin) ReadsTile() bool { return b >= ScanTile && b <= GetTileOccupantID }

// ReadsEntity reports whether b is a getter that takes an id.
func (b Builtin) ReadsEntity() bool { return b >= GetEntityX && b <= GetEntityTeam }

// GivesString reports whether b's value is a string. Otherwise it is a number.
func (b Builtin) GivesString() bool {
	return b.ReadsTile() && b != IsTileEmpty || b == GetEntityTeam
}

var builtinNamed = func() map[string]Builtin {
	named := map[string]Builtin{}
	for builtin, names := range builtinNames {
		for _, name := range names {
			named[name] = Builtin(builtin)
		}
	}
	return named
}()

// keywords gives the English for each keyword.
var keywords = func() map[string]string {
	english := map[string]string{}
	for _, line := range []string{
		"my_turn mon_tour mein_zug mi_turno minha_vez",
		"def function definir définir fonction funktion funcion función função",
		"if si wenn",
		"else sinon sonst sino senão",
		"repeat repeter répéter wiederhole repetir",
		"while tantque solange mientras enquanto",
		"return retourne retour zurück devuelve retorna",
		"for", "true", "false",
	} {
		spellings := strings.Fields(line)
		for _, spelling := range spellings {
			english[spelling] = spellings[0]
		}
	}
	return english
}()

// spellingsOf lists the ways to write some keywords.
func spellingsOf(english ...string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(keywords)), func(spelling string) bool {
		return !slices.Contains(english, keywords[spelling])
	})
}
