package configs

// BreedFromOneSeed suits a config to a search whose warriors all descend from one that it is
// given: nothing is drawn at random, and no other seed or part joins in. Islands then
// differ little, so there are only two, and no narrowing, unless the config says otherwise.
func (c *Config) BreedFromOneSeed() {
	const islands = 2
	s := &c.Search
	if c.withStrategy != nil {
		s.Settings = *c.withStrategy
	}
	s.Founders, s.RandomShare, s.StartFrom, s.Parts = 0, 0, []string{}, []string{}
	s.Require, s.Narrowing = nil, s.Narrowing && c.isSet("search.narrowing")
	if c.isSet("search.islands") || s.Islands <= islands {
		return
	}
	if !c.isSet("search.population") {
		s.Population = s.Population / s.Islands * islands
	}
	s.Islands = islands
}
