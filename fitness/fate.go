package fitness

// Fate is why a race ended.
type Fate uint8

// The fates.
const (
	Finished Fate = iota // played its whole sample
	Outrun               // could not plausibly reach its bar
	Doomed               // dies alone
	Twin                 // plays just as its parent does
)

func (f Fate) String() string { return [...]string{"finished", "outrun", "doomed", "twin"}[f] }
