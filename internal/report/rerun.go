package report

// A Rerun is what came of repeating a stored run.
type Rerun struct {
	Run int64 `json:"run"`
	// Version started the run, and is empty for an earlier release. RerunVersion repeated it.
	Version      string `json:"version"`
	RerunVersion string `json:"rerun_version"`
	// Matched says that all the generations that were asked for came out the same.
	Matched bool `json:"matched"`
	// Generations counts the run's, Asked those to repeat, and Same those that came out the same.
	Generations int `json:"generations"`
	Asked       int `json:"generations_asked"`
	Same        int `json:"generations_matched"`
	// Warriors counts those that were compared, and found the same.
	Warriors int `json:"warriors_matched"`
	// Difference says why generation Same did not match, or could not be repeated.
	Difference string `json:"difference,omitempty"`
	// SameChampion is nil unless the closing step was repeated.
	SameChampion *bool `json:"same_champion"`
	// Caveats say what the rerun could not do as the run did, or could not check.
	Caveats []string `json:"caveats"`
}
