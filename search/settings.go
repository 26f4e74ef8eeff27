package search

// MaxPopulation is the limit on the warriors of all islands together, and on a
// generation's children.
const MaxPopulation = 1_000_000

// A Model says how children replace the members of their island.
type Model string

// The models.
const (
	// Steady lets a child in when it beats the worst member, who leaves.
	Steady Model = "steady"
	// Generational replaces all but the elite with the best children.
	Generational Model = "generational"
)

// A Selection says how parents are chosen.
type Selection string

// The selections.
const (
	// Tournament takes the fittest of a few members drawn at random.
	Tournament Selection = "tournament"
	// Lexicase keeps those near the best against each opponent in a random
	// order, and so favours specialists.
	Lexicase Selection = "lexicase"
)

// Settings shape a search. The tags are their keys in a config's [search] table.
type Settings struct {
	// Population is the size of all islands together, and Islands how many breed side
	// by side, each on twice the budget of the one below.
	Population int `toml:"population"`
	Islands    int `toml:"islands"`
	// Narrowing keeps to the first Islands levels, and leaves an island only a quarter of its
	// members as it goes up. Many islands then climb a peak each, where otherwise a few climb on.
	Narrowing bool `toml:"narrowing"`
	// Children is about how many candidates a generation has. With 0, generations
	// are measured in work, and grow with the run.
	Children int `toml:"children"`
	// Founders is how many random candidates a new island of the first level tries.
	// With 0, new islands begin from the best seed, if there is one.
	Founders int `toml:"founders"`
	// Budget is the battles that an island gets on the first level.
	Budget int `toml:"budget"`

	Model          Model     `toml:"model"`
	Selection      Selection `toml:"selection"`
	TournamentSize int       `toml:"tournament_size"`
	// Elitism is how many of an island's best outlive a Generational step.
	Elitism int `toml:"elitism"`

	// MigrateEvery is the generations between migrations, and RestartAfter those
	// without a gain after which an island gives up its place. 0 means never.
	MigrateEvery int `toml:"migrate_every"`
	RestartAfter int `toml:"restart_after"`

	// ArchiveShare is the share of the top island's children that are crosses with
	// the archive's elites, and RandomShare the share of all made from nothing.
	ArchiveShare float64 `toml:"archive_share"`
	RandomShare  float64 `toml:"random_share"`
	// Adapt moves the operators' rates towards those that succeed.
	Adapt bool `toml:"adapt"`
	// HallOfFame is how many of the best breed on the deepest sample, and enter the closing race.
	HallOfFame int `toml:"hall_of_fame"`
}

// Sampling says on how many battles warriors are judged.
type Sampling struct {
	// Sample is the starts against each opponent on the first level. With 0, that level
	// has FirstBattles battles in all, whatever the size of the hill.
	Sample       int `toml:"sample"`
	FirstBattles int `toml:"first_battles"`
	// DeepenAfter says how slowly samples grow. Once an island has played so many first samples
	// for each member, its sample is 1.7 times as large. With 0 it never changes.
	DeepenAfter int `toml:"deepen_after"`
}
