package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/judge/cascade"
	"github.com/paraphrased/paraphrased/internal/profile"
)

type loadedProfile struct {
	*profile.Profile
	// byEncoder is nil unless the pipeline and the profile both have an encoder.
	byWords, byEncoder *mode
}

// mode is one way of judging under a profile.
type mode struct {
	settings evidence.Settings
	pairs    judge.Pairs
	answers  judge.Answers
	large    cascade.Large
	model    Model
}

// ran returns what gave a result.
func (m *mode) ran(large bool) Model {
	model := m.model
	if large {
		model.LargeEncoder = encoder.Large().Name
	}
	return model
}

// profileFile leaves out hidden files, which are editors' backups and Kubernetes' bookkeeping.
var profileFile = regexp.MustCompile(`^([^.].*)(?i:\.json(\.gz)?)$`)

func readProfiles(config Config) (map[string]*loadedProfile, error) {
	paths := map[string]string{DefaultProfile: ""}
	if dir := config.ProfileDir; dir != "" {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, fmt.Errorf("profile folder: %w", err)
		}
		for _, entry := range entries {
			parts := profileFile.FindStringSubmatch(strings.ToValidUTF8(entry.Name(), "_"))
			if parts == nil {
				continue
			}
			name := parts[1]
			if paths[name] != "" {
				return nil, fmt.Errorf("profile folder %s has both %s and %s", dir, filepath.Base(paths[name]), entry.Name())
			}
			paths[name] = filepath.Join(dir, entry.Name())
		}
	}
	// Default.json keeps the name that requests know it by, and is the default too.
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		if strings.EqualFold(name, DefaultProfile) {
			paths[DefaultProfile] = cmp.Or(paths[DefaultProfile], paths[name])
		}
	}
	paths[DefaultProfile] = cmp.Or(config.DefaultProfileFile, paths[DefaultProfile])
	profiles := map[string]*loadedProfile{}
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		read, err := profile.Open(paths[name])
		if err != nil {
			return nil, err
		}
		profiles[name] = &loadedProfile{Profile: read}
	}
	return profiles, nil
}

func (p *Pipeline) loadAdapters() error {
	for name, loaded := range p.profiles {
		settings, err := loaded.Settings(p.encoders.Small)
		if err == nil && settings.PairEncoder != nil {
			loaded.byEncoder = &mode{settings: settings}
			loaded.byEncoder.pairs, loaded.byEncoder.answers = loaded.Judges(p.encoders.Depth())
			loaded.byEncoder.large, err = loaded.Cascade(p.encoders.Large)
			loaded.byEncoder.large.All = p.config.LargeReads == "all"
		}
		if err != nil {
			return fmt.Errorf("profile %s: %w", name, err)
		}
		settings.PairEncoder, settings.AnswerEncoder = nil, nil
		loaded.byWords = &mode{settings: settings}
		loaded.byWords.pairs, loaded.byWords.answers = loaded.Judges(judge.Words)
	}
	return nil
}

func (p *Pipeline) setVersions() {
	for name, loaded := range p.profiles {
		version := embedded.Digest(loaded.Digest, p.gatherer.Analyzer.Digest, p.wordNet, evidence.Revision)
		loaded.byWords.model = Model{Profile: name, Version: version}
		for _, e := range loaded.Sections(p.encoders.Depth()) {
			version = embedded.Digest(version, e.Name, embedded.AdapterDigest(e.PairAdapter.Name),
				embedded.AdapterDigest(e.AnswerAdapter.Name))
			if e == loaded.Large && loaded.byEncoder.large.All {
				version = embedded.Digest(version, p.config.LargeReads)
			}
			loaded.byEncoder.model = Model{Profile: name, Version: version, Encoder: loaded.Encoder.Name}
		}
	}
}

// ProfileInfo describes a loaded profile, as it judges unless a request says otherwise.
type ProfileInfo struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// Stale is set if a part of the profile was fitted with other models or adapters.
	// It works, but its probabilities may be off until it is calibrated again.
	Stale bool `json:"stale"`
	// Encoder is empty if the profile goes by words alone.
	Encoder string `json:"encoder,omitempty"`
	// LargeEncoder is empty unless the profile asks it.
	LargeEncoder string `json:"large_encoder,omitempty"`
}

// Profiles lists the loaded profiles by name.
func (p *Pipeline) Profiles() []ProfileInfo {
	var infos []ProfileInfo
	for _, name := range slices.Sorted(maps.Keys(p.profiles)) {
		loaded := p.profiles[name]
		m := cmp.Or(loaded.byEncoder, loaded.byWords)
		model := m.ran(m.large.Reader != nil)
		infos = append(infos, ProfileInfo{name, model.Version, p.stale(loaded) != nil, model.Encoder, model.LargeEncoder})
	}
	return infos
}

func (p *Pipeline) stale(loaded *loadedProfile) []string {
	return loaded.Stale(p.gatherer.Analyzer.Digest, p.encoders.Depth())
}

// Warnings says, in words for an operator, what could not be loaded, and which profiles should be fitted again.
func (p *Pipeline) Warnings() []string {
	warnings := append(p.encoders.Warnings(), each(p.skipped, error.Error)...)
	for _, name := range slices.Sorted(maps.Keys(p.profiles)) {
		loaded := p.profiles[name]
		if stale := p.stale(loaded); stale != nil {
			warnings = append(
				warnings,
				fmt.Sprintf(
					"profile %s was fitted with other models, for %[2]s; calibrate it again on %[2]s",
					name,
					strings.Join(stale, " and "),
				),
			)
		}
		if p.encoders.Large != nil && loaded.byEncoder != nil && loaded.Large == nil {
			warnings = append(
				warnings,
				fmt.Sprintf("profile %s has no judges for the large encoder, so it goes by the small one; "+
					"refit it with: paraphrase calibrate ROWS --profile FILE --encoder %s --large-encoder "+
					"%s --out FILE",
					name, p.config.Encoder, p.config.LargeEncoder),
			)
		}
		if p.encoders.Small != nil && loaded.byEncoder == nil {
			warnings = append(
				warnings,
				fmt.Sprintf("profile %s has no judges for the encoder, so it goes by words alone; "+
					"refit it with: paraphrase calibrate ROWS --profile FILE --encoder %s --out FILE", name,
					p.config.Encoder),
			)
		}
	}
	return warnings
}
