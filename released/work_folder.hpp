#pragma once

#include "tuner/training/learning_plan.hpp"

namespace fairylab {

/// Release 0.1's folder of a job: a store that one process has to itself, with one set of settings.
class WorkFolder : public jobs::Store {
public:
    static constexpr int kFormat = jobs::kFolderFormat;

    WorkFolder(Path path, const Json& settings, Monitor& monitor)
        : Store(std::move(path)), monitor_(monitor), lock_(File::for_sole_appending(this->path() / ".lock")) {
        if (!has(jobs::kSettingsFile) && (has("weights-0.json") || has("rounds.jsonl")))
            refuse("{}: no settings.json says how it was made; choose another folder with -o",
                   this->path().string());
        claim(jobs::kSettingsFile, settings);
    }

    static Json settings_of(const Variant& variant, const Json& rest) {
        return jobs::settings_claim(variant, rest).settings;
    }
    [[nodiscard]] Path operator/(const std::string& name) const { return path() / name; }
    void claim(const std::string& name, const Json& settings) const {
        Store::claim({name, settings}, monitor_);
    }
    void write(const std::string& name, std::string_view text) const { Store::write(name, text, monitor_); }

    [[nodiscard]] Weights first_weights(const VariantPtr& variant,
                                        const std::optional<Weights>& chosen) const {
        return keep_first_weights(*this, variant, chosen, monitor_);
    }

private:
    Monitor& monitor_;
    File lock_;
};

}  // namespace fairylab
