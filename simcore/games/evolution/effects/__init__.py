"""Traits made of parts: when, what, how much, on whom and if. They are data, so a new trait compiles nothing.

the words, and their numbers                     terms.py
a row's cells, checked                           parts.py
what a formula's names stand for                 names.py
effects that always hold                         standing.py
whom an effect reaches, and how much it can do   reach.py
what each effect does                            deeds.py
a moment, trait by trait                         moments.py, acting.py
the owner's choices, and what each would do      choices.py, forecast.py
back to the rules of the phase                   resuming.py
"""
