"""What each kind of card does. A rule here is in force when the deck has its cards."""
