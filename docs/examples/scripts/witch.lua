-- At half its health a creep shows its true face, and calls for help.
columns { angry = 0 }

function finish(p)
  if p.angry == 0 and p.health.value < p.health.full / 2 then
    p.angry = 1
    p.sprite = "berserker"
    p:summon("runner", 12)
  end
end
