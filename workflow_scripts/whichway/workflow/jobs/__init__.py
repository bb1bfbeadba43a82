"""How a rule runs its stage: `request` describes a job, `runner` does it, `forking` speeds it up."""
