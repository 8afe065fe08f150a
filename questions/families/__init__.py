"""One module for each family of answer. `questions.content.Part` lists them."""
