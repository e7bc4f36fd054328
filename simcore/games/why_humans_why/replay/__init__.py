"""How a replay tells and draws Why Humans Why?"""
