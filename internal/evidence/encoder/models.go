package encoder

import "github.com/paraphrased/paraphrased/internal/base/hub"

// Model is a base model, pinned to one revision of its files.
type Model struct {
	// Name is the model's on the hub.
	Name     string
	revision string
	// compact is what Pull makes of weights.
	config, tokenizer, weights, compact hub.File

	// role and pull are for messages: what the model is to a user, and the command that gets it.
	role, pull string
	// size is the work on a token, as a multiple of the small model's.
	size         int
	pairQuestion string
}

func file(name string, size int64, sha256 string) hub.File {
	return hub.File{Name: name, Size: size, SHA256: sha256}
}

// Small returns the model that reads every text.
func Small() Model {
	return Model{
		Name: "cross-encoder/nli-deberta-v3-xsmall", revision: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
		role: "encoder", pull: "paraphrase encoder pull", size: 1,

		config:    file("config.json", 1053, "8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342"),
		tokenizer: file("tokenizer.json", 8656624, "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964"),
		weights: file("model.safetensors", 283353172,
			"4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9"),
		compact: file("model.f16.safetensors", 141686696,
			"ba47b73e8a059591506a72b9394e3c5bfb375fc4dc712397040f52fa9771157b"),
	}
}

// Large returns the model that reads again what the small one leaves in doubt.
func Large() Model {
	return Model{
		Name: "cross-encoder/nli-deberta-v3-large", revision: "bab4bc7178836f731dcfd18c06ca9def0a137712",
		role: "large encoder", pull: "paraphrase encoder pull --large", size: 12,
		pairQuestion: "Same meaning?", // as in finetune/recipes.py

		config:    file("config.json", 1100, "30d88fd93586a85330162d169f68161aecc242e1be23dc41db335c069fbbab8f"),
		tokenizer: Small().tokenizer,
		weights: file("model.safetensors", 1740312740,
			"01cb91b046c0c88c538c06c6d2a8ab8b11f9b9c5f9c2ef0c8e20c4086710063c"),
		compact: file("model.f16.safetensors", 870178372,
			"6f07d658cb1ed58db9995c6894fa5f604c6834f3e25608f2212765fa376726e8"),
	}
}
