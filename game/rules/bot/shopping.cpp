#include <game/rules/bot/shopping.hpp>

#include <game/rules/bot/appraisal.hpp>
#include <game/rules/detail/by_name.hpp>

#include <map>

namespace throng::game::bot {
namespace {

/// Sites are this far apart, or at most so many along a side.
constexpr float site_spacing = 19;
constexpr float most_sites_a_side = 130;
/// Of each kind, it weighs only the best few sites in each square of this side.
constexpr float district = 76;
constexpr std::size_t sites_a_district = 2;
constexpr std::size_t sites_a_trap = 6;
constexpr int most_purchases = 200; // towers may be free
/// Each toll of 1 leaves 2 to the power of minus this of a stream alive.
constexpr float lethality = 2;
/// An upgrade counts for this much more: a strong tower keeps its worth as creeps get tougher, and takes no new site.
constexpr float depth = 1.4F;
/// It saves up for what is this much better than all that it can afford.
constexpr float worth_saving_for = 1.5F;

/// A tower that stands, or one that could.
struct Post {
    Order order; ///< The first step towards it.
    double cost = 0;
    Vec2 at{0, 0};
    std::optional<Vec2> spot;
    const TowerKind* kind = nullptr; ///< As built.
    Appraisal worth;
    const TowerKind* end = nullptr;      ///< That a new one is taken to at once.
    std::optional<std::size_t> replaces; ///< Which of those that stand.
};

/// How much of a tower's fire falls where another has its effect, from 0 to 1.
float overlap(const Post& tower, const Post& other) {
    const float reach = std::max(other.worth.aid.reach, 1.F);
    const float gap = tower.worth.roam > 0 ? length(other.worth.focus - tower.at) - tower.worth.roam * 0.6F
                                           : length(other.worth.focus - tower.worth.focus);
    return std::clamp(1.25F - gap / reach, 0.F, 1.F);
}

/// What other towers do for one, and how many of them take the same creeps.
struct Support {
    Aid aid;
    float rivals = 0;

    void add(const Post& tower, const Post& other, Skill skill) {
        const Aid& its = other.worth.aid;
        if (other.kind == tower.kind && tower.worth.roam <= 0 && other.worth.roam <= 0) {
            rivals += overlap(tower, other);
        } else if (other.kind == tower.kind && tower.worth.reach > 0) {
            constexpr float same_mark = 0.2F; // how often two that follow the crowd fire at one place
            rivals += same_mark * overlap(tower, other);
        } else if (skill == Skill::expert && its.hold + its.heap > 0) {
            const float share = overlap(tower, other);
            const float smallness = tower.worth.reach > 0 ? 1 - tower.worth.reach / std::max(its.reach, 1.F) : 0;
            aid.hold = std::max(aid.hold, its.hold * share);
            aid.heap = std::max(aid.heap, its.heap * share * smallness);
        }
    }

    /// On its tolls.
    float factor() const {
        constexpr float rivalry = 0.7F;
        return (1 + aid.hold * (1 + aid.hold)) * (1 + aid.heap) / (1 + rivalry * rivals);
    }
};

void add_tolls(const Post& tower, float factor, PerStream& tolls) {
    for (std::size_t each = 0; each < tolls.size() && factor != 0; ++each) {
        tolls[each] += factor * tower.worth.tolls[each];
    }
}

class Market {
public:
    Market(Battle& battle, const Terrain& terrain, const Tactics& tactics)
        : battle_(&battle), terrain_(&terrain), tactics_(&tactics), survey_(survey_of(battle, terrain, tactics.skill)),
          sealed_(terrain.maze().sealed(blocks_of(battle))) {
        for (const Entity entity : battle.towers()) {
            if (const Tower& tower = battle.tower(entity); battle.kind_of(tower).fires() && has_foes()) {
                standing_.push_back(post_of(tower));
            }
        }
        take_stock();
    }

    bool has_foes() const { return !survey_.streams.empty(); }

    void aim_all() {
        for (std::size_t index = 0; index < standing_.size(); ++index) {
            const Tower& tower = battle_->tower(battle_->tower_at(standing_[index].at));
            std::vector<Post> aims;
            add_aims({.at = tower.at, .kind = standing_[index].kind, .replaces = index},
                     appraiser(battle_->kind_of(tower), tower.grade), aims);
            constexpr float worth_turning = 0.02F;
            const float now = loss(tolls_);
            const auto best =
                std::ranges::min_element(aims, {}, [&](const Post& aim) { return loss(tolls_with(aim)); });
            if (best->spot != standing_[index].spot && loss(tolls_with(*best)) < now * (1 - worth_turning)) {
                aim(*best);
                standing_[index] = post_of(tower);
                take_stock();
            }
        }
    }

    void stock() {
        for (const TowerKind* kind : by_name(battle_->rulebook().towers)) {
            if (kind->fires() && is_open(*kind) && is_affordable(kind->cost)) {
                add_sites(*kind, nullptr);
                for (const TowerKind& form : kind->forms) {
                    if (std::ranges::count(tactics_->mix, form.name) > 0 && is_open(form)) {
                        add_sites(*kind, &form);
                    }
                }
            }
        }
        for (std::size_t index = 0; index < standing_.size(); ++index) {
            add_upgrades(index);
        }
    }

    bool buy() {
        const float now = loss(tolls_);
        std::vector<std::pair<float, std::size_t>> ranking;
        const std::string_view due = next_in_mix();
        for (std::size_t index = 0; index < offers_.size(); ++index) {
            const Post& offer = offers_[index];
            if ((due.empty() || (offer.end != nullptr ? offer.end : offer.kind)->name == due) &&
                (offer.replaces || is_affordable(offer.cost))) {
                const float gain = (now - loss(tolls_with(offer))) * (offer.replaces ? depth : 1) /
                                   static_cast<float>(std::max(offer.cost, 1.0));
                if (gain > 0 || !due.empty()) {
                    ranking.emplace_back(gain, index);
                }
            }
        }
        std::ranges::stable_sort(ranking, std::greater(), &std::pair<float, std::size_t>::first);
        const bool may_save = tactics_->skill != Skill::beginner && due.empty() &&
                              (battle_->fighting() || battle_->wave_numbered(battle_->wave() + 2));
        float dream = 0;
        for (const auto& [gain, index] : ranking) {
            Post& offer = offers_[index];
            if (offer.replaces && battle_->refusal(offer.order)) {
                dream = may_save ? std::max(dream, gain) : 0;
            } else if (dream > 0 && gain * worth_saving_for < dream) {
                return false;
            } else if (offer.replaces || is_free(offer)) {
                take(Post(offer));
                return true;
            }
        }
        return false;
    }

private:
    bool is_open(const TowerKind& kind) const { return tactics_->allows(kind.name) && !battle_->is_locked(kind.stars); }
    bool is_affordable(double cost) const { return cost <= battle_->gold() || battle_->sandbox_crowd(); }
    bool is_free(const Post& offer) const {
        std::vector<Block> blocks = blocks_of(*battle_);
        blocks.push_back(battle_->wall_of(*offer.kind, offer.at));
        return !battle_->refusal(offer.order) && terrain_->maze().sealed(blocks) <= sealed_;
    }

    std::string_view next_in_mix() const {
        std::size_t bought = 0;
        for (const Post& post : standing_) {
            const Tower& tower = battle_->tower(battle_->tower_at(post.at));
            bought += 1 + tower.grade;
        }
        return tactics_->mix.empty() ? std::string_view() : tactics_->mix[bought % tactics_->mix.size()];
    }

    Appraiser& appraiser(const TowerKind& kind, int grade) {
        const Terrain* terrain = tactics_->skill == Skill::beginner ? nullptr : terrain_;
        return appraisers_.try_emplace({&kind, grade}, survey_, terrain, battle_->level(), kind, grade).first->second;
    }

    Post post_of(const Tower& tower) {
        const auto spot = tower.targeting == Targeting::spot ? std::optional(tower.spot) : std::nullopt;
        return {.at = tower.at,
                .spot = spot,
                .kind = battle_->rulebook().find_tower(tower.kind),
                .worth = appraiser(battle_->kind_of(tower), tower.grade).at(tower.at, spot)};
    }

    /// The post as it aims by itself, and at each trap in its range.
    static void add_aims(Post post, Appraiser& appraiser, std::vector<Post>& posts) {
        post.worth = appraiser.at(post.at);
        posts.push_back(post);
        for (const Vec2 trap : appraiser.traps()) {
            if (length(trap - post.at) <= appraiser.weapon().range) {
                post.spot = trap;
                post.worth = appraiser.at(post.at, trap);
                posts.push_back(post);
            }
        }
    }

    /// Each later grade and end at its whole price, so that a dull step does not hide a good one behind it.
    void add_upgrades(std::size_t index) {
        const Tower& tower = battle_->tower(battle_->tower_at(standing_[index].at));
        const TowerKind& kind = battle_->kind_of(tower);
        Post post{.order = {.upgrade = tower.at}, .at = tower.at, .kind = standing_[index].kind, .replaces = index};
        for (int grade = tower.grade; grade < std::ssize(kind.upgrades); ++grade) {
            post.cost += kind.upgrades[grade].cost;
            add_aims(post, appraiser(kind, grade + 1), offers_);
        }
        std::vector<const TowerKind*> forms;
        for (const TowerKind& form : kind.forms) {
            if (tactics_->skill != Skill::beginner && tactics_->mix.empty() && is_open(form)) {
                forms.push_back(&form);
            }
        }
        std::ranges::sort(forms, {}, &TowerKind::name);
        for (const TowerKind* form : forms) {
            Post ended = post;
            ended.cost += form->cost;
            ended.order.into = tower.grade == std::ssize(kind.upgrades) ? form->name : "";
            add_aims(ended, appraiser(*form, 0), offers_);
        }
    }

    /// Off the roads and ways, and within a range of them.
    std::vector<Vec2> sites_for(const TowerKind& kind) const {
        const Box map = terrain_->map().grown(-kind.radius);
        const Vec2 extent = map.max - map.min;
        const float stride = std::max(site_spacing, std::max(extent.x, extent.y) / most_sites_a_side);
        const int columns = static_cast<int>(extent.x / stride) + 1;
        const int rows = static_cast<int>(extent.y / stride) + 1;
        const auto site = [&](int cell) {
            const Vec2 at = map.min + Vec2{cell % columns, cell / columns} * stride;
            return Vec2{std::ceil(at.x), std::ceil(at.y)};
        };
        std::vector<Block> taken = blocks_of(*battle_);
        for (const Post& post : standing_) {
            taken.push_back(battle_->wall_of(*post.kind, post.at));
        }
        std::vector<Vec2> sites;
        for (int cell = 0; cell < std::max(rows, 0) * std::max(columns, 0); ++cell) {
            const Vec2 at = site(cell);
            const auto is_within = [&](Vec2 place, float gap) { return length_squared(place - at) < gap * gap; };
            const auto is_rough = [&](Vec2 way) { return terrain_->at(at + way * kind.radius) != Footing::open; };
            const auto sees = [&](const Stretch& s) { return is_within(s.at, kind.weapon.range); };
            const auto bars = [&](const Stretch& s) {
                return s.clearance > 0 && is_within(s.at, s.clearance + kind.radius);
            };
            if (std::ranges::none_of(std::array<Vec2, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}, is_rough) &&
                std::ranges::any_of(survey_.stretches, sees) && std::ranges::none_of(survey_.stretches, bars) &&
                std::ranges::none_of(taken, [&](const Block& b) { return is_within(b.at, b.radius + kind.radius); })) {
                sites.push_back(at);
            }
        }
        return sites;
    }

    void add_sites(const TowerKind& kind, const TowerKind* end) {
        Appraiser& judge = appraiser(end != nullptr ? *end : kind, 0);
        double cost = kind.cost;
        if (end != nullptr) {
            cost += end->cost;
            for (const Upgrade& upgrade : kind.upgrades) {
                cost += upgrade.cost;
            }
        }
        const std::vector<Vec2> sites = sites_for(kind);
        const auto post_at = [&](Vec2 site, const std::optional<Vec2>& spot) {
            return Post{{.build = kind.name, .at = site}, cost, site, spot, &kind, judge.at(site, spot), end};
        };
        std::vector<std::pair<float, Post>> posts;
        for (const Vec2 site : sites) {
            Post post = post_at(site, std::nullopt);
            const float promise = -loss(tolls_with(post));
            posts.emplace_back(promise, std::move(post));
        }
        std::ranges::stable_sort(posts, std::greater(), &std::pair<float, Post>::first);
        std::map<std::pair<int, int>, std::vector<Vec2>> chosen;
        for (auto& [promise, post] : posts) {
            auto& near = chosen[{static_cast<int>(post.at.x / district), static_cast<int>(post.at.y / district)}];
            const auto touches = [&, at = post.at](Vec2 other) { return length(other - at) < 2 * kind.radius; };
            if (near.size() < sites_a_district && std::ranges::none_of(near, touches) &&
                battle_->has_room(kind, post.at)) {
                near.push_back(post.at);
                offers_.push_back(std::move(post));
            }
        }
        // A trap is served from afar, which leaves the sites by the road to others.
        for (const Vec2 trap : judge.traps()) {
            std::vector<Vec2> serving = sites;
            std::erase_if(serving, [&](Vec2 site) { return length(site - trap) > judge.weapon().range; });
            std::ranges::stable_sort(serving, std::greater(), [&](Vec2 site) { return length(site - trap); });
            for (std::size_t index = 0; index < std::min(serving.size(), sites_a_trap); ++index) {
                offers_.push_back(post_at(serving[index], trap));
            }
        }
    }

    /// Of a tower, by all that stand but itself and the one that it replaces.
    Support support_of(const Post& tower, std::optional<std::size_t> absent) const {
        Support support;
        for (std::size_t index = 0; index < standing_.size(); ++index) {
            if (&standing_[index] != &tower && index != absent) {
                support.add(tower, standing_[index], tactics_->skill);
            }
        }
        return support;
    }

    void take_stock() {
        supports_.clear();
        tolls_.assign(survey_.streams.size(), 0.F);
        for (const Post& tower : standing_) {
            add_tolls(tower, supports_.emplace_back(support_of(tower, std::nullopt)).factor(), tolls_);
        }
    }

    PerStream tolls_with(const Post& change) const {
        PerStream tolls = tolls_;
        add_tolls(change, support_of(change, change.replaces).factor(), tolls);
        for (std::size_t index = 0; index < standing_.size(); ++index) {
            const Post& tower = standing_[index];
            Support support = change.replaces ? support_of(tower, change.replaces) : supports_[index];
            support.add(tower, change, tactics_->skill);
            add_tolls(tower, (index == change.replaces ? 0 : support.factor()) - supports_[index].factor(), tolls);
        }
        return tolls;
    }

    /// The lives that it expects to lose.
    float loss(const PerStream& tolls) const {
        float lives = 0;
        for (std::size_t each = 0; each < tolls.size(); ++each) {
            constexpr float overkill = 8; // beyond it, more still counts for a little
            const float toll = std::min(tolls[each], overkill + tolls[each] / overkill);
            lives += survey_.streams[each].stake * decay(toll * lethality, 1);
        }
        return lives;
    }

    void aim(const Post& post) {
        const Tower& tower = battle_->tower(battle_->tower_at(post.at));
        const TowerKind& kind = battle_->kind_of(tower);
        if (post.spot && (tower.targeting != Targeting::spot || tower.spot != *post.spot)) {
            battle_->give({.aim = post.at, .at = post.spot});
        } else if (!post.spot && tower.targeting == Targeting::spot && kind.targeting != Targeting::spot) {
            battle_->give({.aim = post.at, .targeting = kind.targeting});
        }
    }

    void take(const Post& offer) {
        battle_->give(offer.order);
        if (offer.end != nullptr) {
            for (std::size_t grade = 0; grade <= offer.kind->upgrades.size(); ++grade) {
                battle_->give(
                    {.upgrade = offer.at, .into = grade == offer.kind->upgrades.size() ? offer.end->name : ""});
            }
        }
        aim(offer);
        const std::size_t index = offer.replaces.value_or(standing_.size());
        standing_.resize(std::max(standing_.size(), index + 1));
        standing_[index] = post_of(battle_->tower(battle_->tower_at(offer.at)));
        std::erase_if(offers_, [&](const Post& other) {
            return length(other.at - offer.at) < other.kind->radius + offer.kind->radius;
        });
        add_upgrades(index);
        take_stock();
    }

    Battle* battle_;
    const Terrain* terrain_;
    const Tactics* tactics_;
    Survey survey_;
    std::ptrdiff_t sealed_;
    std::map<std::pair<const TowerKind*, int>, Appraiser> appraisers_; ///< Only looked up, never gone through.
    std::vector<Post> standing_;
    std::vector<Support> supports_; ///< Of those.
    PerStream tolls_;               ///< Of them all.
    std::vector<Post> offers_;
};

} // namespace

void go_shopping(Battle& battle, const Terrain& terrain, const Tactics& tactics) {
    constexpr double small_change = 60;
    if (battle.fighting() && battle.gold() < small_change) {
        return;
    }
    Market market(battle, terrain, tactics);
    if (!market.has_foes()) {
        return;
    }
    if (!battle.fighting()) {
        market.aim_all();
    }
    market.stock();
    for (int purchase = 0; purchase < most_purchases && market.buy(); ++purchase) {
    }
}

} // namespace throng::game::bot
