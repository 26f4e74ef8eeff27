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
	// Population is the size of all islands together, and Children how many
	// candidates they and the archive breed in a generation.
	Population int `toml:"population"`
	Children   int `toml:"children"`
	Islands    int `toml:"islands"`
	// Founders is how many candidates are sifted to fill each empty island.
	Founders int `toml:"founders"`

	Model          Model     `toml:"model"`
	Selection      Selection `toml:"selection"`
	TournamentSize int       `toml:"tournament_size"`
	// Elitism is how many of an island's best outlive a Generational step.
	Elitism int `toml:"elitism"`

	// MigrateEvery is the generations between migrations, and RestartAfter those
	// without a gain after which an island restarts. 0 means never.
	MigrateEvery int `toml:"migrate_every"`
	RestartAfter int `toml:"restart_after"`

	// ArchiveShare is the share of children bred from the archive, and
	// RandomShare the share of the others made from nothing.
	ArchiveShare float64 `toml:"archive_share"`
	RandomShare  float64 `toml:"random_share"`
	// Adapt moves the operators' rates towards those that succeed.
	Adapt bool `toml:"adapt"`
	// HallOfFame is how many of the best are kept for the closing race.
	HallOfFame int `toml:"hall_of_fame"`
}

// Sampling says on how many starts warriors are judged.
type Sampling struct {
	// Sample is the starts against each opponent on a new island.
	Sample int `toml:"sample"`
	// DeepenAfter is how many whole samples' worth of battles an island plays
	// before its sample doubles. 0 means never.
	DeepenAfter int `toml:"deepen_after"`
}
